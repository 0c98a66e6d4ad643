//! Deterministic random numbers.

use std::ops::RangeInclusive;

use crate::format::field_as;

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// A seeded random number generator (RNG) that is the same on every platform and in every release.
///
/// Each agent has one. Use it in your game too, to keep the game as deterministic as the world. The
/// algorithm is SplitMix64, which is not cryptographically secure.
#[doc(alias("rng", "prng"))]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(u64);

impl Random {
    /// Different `stream` numbers give unrelated streams from one seed.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Self(Self(seed).next_u64() ^ stream).next_u64())
    }

    /// The generator's state, to store in your own save file.
    pub fn to_bits(&self) -> u64 {
        self.0
    }

    /// Restores a generator from the result of [`Random::to_bits`].
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The next 64 bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number in the range, both ends included. An empty range gives its start.
    #[inline]
    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (low, high) = range.into_inner();
        let choices = u128::from(high.max(low).abs_diff(low)) + 1;
        // With 64 bits for at most 2³² choices, the bias is below one part in four billion.
        low.wrapping_add_unsigned(((u128::from(self.next_u64()) * choices) >> 64) as u32)
    }
}

field_as!(Random as u64, save = Random::to_bits, load = |bits| Ok(Random(bits)));

#[cfg(test)]
mod tests {
    #[test]
    fn the_generator_gives_splitmix64s_published_values() {
        let mut random = super::Random(1_234_567);
        assert_eq!(
            [random.next_u64(), random.next_u64()],
            [6457827717110365317, 3203168211198807973]
        );
    }
}
