//! The lowest free slot in four steps, whatever the number of slots.

/// A tree of bit masks, 64 ways at each level: a set bit leads to a free slot.
#[derive(Clone, Debug)]
pub(super) struct FreeSlots {
    /// From the slots themselves up to a single word.
    levels: Vec<Vec<u64>>,
}

impl FreeSlots {
    pub fn all(count: usize) -> Self {
        let words = |bits: usize| bits.div_ceil(64).max(1);
        let sizes =
            std::iter::successors(Some(words(count)), |&size| (size > 1).then(|| words(size)));
        let mut free = Self { levels: sizes.map(|size| vec![0; size]).collect() };
        (0..count).for_each(|slot| free.release(slot));
        free
    }

    pub fn lowest(&self) -> Option<usize> {
        self.levels.iter().rev().try_fold(0, |word, level| {
            (level[word] != 0).then(|| word * 64 + level[word].trailing_zeros() as usize)
        })
    }

    pub fn take(&mut self, slot: usize) {
        let mut bit = slot;
        for level in &mut self.levels {
            level[bit / 64] &= !(1 << (bit % 64));
            if level[bit / 64] != 0 {
                break;
            }
            bit /= 64;
        }
    }

    pub fn release(&mut self, slot: usize) {
        let mut bit = slot;
        for level in &mut self.levels {
            level[bit / 64] |= 1 << (bit % 64);
            bit /= 64;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use watchkeep::Random;

    use super::*;

    #[test]
    fn it_agrees_with_a_sorted_set_at_the_edges_of_its_words() {
        for count in [0, 1, 63, 64, 65, 4096, 4097] {
            let (mut free, mut model) = (FreeSlots::all(count), BTreeSet::from_iter(0..count));
            let mut random = Random::new(1, 0);
            for _ in 0..3 * count + 1 {
                assert_eq!(free.lowest(), model.first().copied());
                if let Some(slot) = model.pop_first() {
                    free.take(slot);
                }
                if count > 0 && random.range(0..=2) == 0 {
                    let slot = random.range(0..=count as i32 - 1) as usize;
                    free.release(slot);
                    model.insert(slot);
                }
            }
        }
    }
}
