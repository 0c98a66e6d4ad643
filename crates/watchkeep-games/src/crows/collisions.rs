//! Finds the crows that bullets hit.

use watchkeep::{Error, SpatialIndex, Vec2, Wrap};

use super::Kind;
use super::objects::Objects;

const IN_RANGE: &str = "every position lies in the world";

#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub crow: u32,
    pub bullet: u32,
}

/// Buffers that a tick fills before it reads them.
#[derive(Clone, Debug)]
pub(super) struct Collisions {
    hit_distance: f32,
    bullet_slots: Vec<u32>,
    bullets: Vec<Vec2>,
    index: SpatialIndex,
    hits: Vec<Hit>,
    /// A bit for each slot, which stays in the cache where the objects would not.
    is_hit: Vec<u64>,
}

impl Collisions {
    pub fn new(hit_distance: f32, wrap: Wrap) -> Result<Self, Error> {
        let (bullet_slots, bullets, hits, is_hit) = Default::default();
        let index = SpatialIndex::new(hit_distance, wrap)?;
        Ok(Self { hit_distance, bullet_slots, bullets, index, hits, is_hit })
    }

    /// Each bullet in turn hits the lowest crow near it that no earlier one hit. The bullets are
    /// those among `candidates`, which are in slot order.
    pub fn find(&mut self, objects: &Objects, candidates: &[u32]) -> &[Hit] {
        let Self { hit_distance, bullet_slots, bullets, index, hits, is_hit } = self;
        bullet_slots.clear();
        bullets.clear();
        hits.clear();
        for &slot in candidates {
            if let Some(bullet) = objects.get(slot).filter(|object| object.kind == Kind::Bullet) {
                bullet_slots.push(slot);
                bullets.push(bullet.position());
            }
        }
        if bullets.is_empty() {
            return hits;
        }
        let crows = objects.iter().filter(|(_, object)| matches!(object.kind, Kind::Crow(_)));
        let crows = crows.map(|(slot, crow)| (slot, crow.position()));
        index.rebuild_near(bullets, *hit_distance, crows).expect(IN_RANGE);

        is_hit.clear();
        is_hit.resize(objects.slots().div_ceil(64), 0);
        let bit = |slot: u32| (slot as usize / 64, 1_u64 << (slot % 64));
        let consider = |bullet: usize, crow: u32| {
            let (bullet, (word, mask)) = (bullet_slots[bullet], bit(crow));
            if is_hit[word] & mask != 0 {
                return;
            }
            // A bullet's crows come in no order, so it may let go of one for a lower.
            match hits.last_mut().filter(|hit| hit.bullet == bullet) {
                Some(hit) if hit.crow < crow => return,
                Some(hit) => {
                    let (word, mask) = bit(std::mem::replace(&mut hit.crow, crow));
                    is_hit[word] &= !mask;
                }
                None => hits.push(Hit { crow, bullet }),
            }
            is_hit[word] |= mask;
        };
        index.for_each_pair(bullets, *hit_distance, consider).expect(IN_RANGE);
        hits.sort_unstable_by_key(|hit| hit.crow);
        hits
    }
}
