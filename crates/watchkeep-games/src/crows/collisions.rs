//! Finds the crows that bullets hit.

use std::f32::consts::PI;
use std::ops::Range;

use watchkeep::{Error, SpatialIndex, Vec2, Wrap};

use super::objects::Objects;
use super::{Kind, VIEW_HEIGHT};

const IN_RANGE: &str = "every position lies in the world";
/// The sizes of the groups in a packed sky. They change only the speed.
const CROWS_NEAR_A_BULLET: f32 = 16.0;
const BULLETS_AT_ONCE: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub crow: u32,
    pub bullet: u32,
}

/// Buffers that a tick fills before it reads them.
#[derive(Clone, Debug)]
pub(super) struct Collisions {
    hit_distance: f32,
    /// So many crows, spread over the sky, put about `CROWS_NEAR_A_BULLET` near each bullet.
    crows_at_once: usize,
    bullet_slots: Vec<u32>,
    bullets: Vec<Vec2>,
    index: SpatialIndex,
    hits: Vec<Hit>,
    /// A bit for each slot, which stays in the cache where the objects would not.
    is_hit: Vec<u64>,
}

impl Collisions {
    pub fn new(hit_distance: f32, width: u32) -> Result<Self, Error> {
        let (bullet_slots, bullets, hits, is_hit) = Default::default();
        let index = SpatialIndex::new(hit_distance, Wrap::x(width as f32))?;
        let discs = width as f32 * VIEW_HEIGHT as f32 / (PI * hit_distance * hit_distance);
        let crows_at_once = ((discs * CROWS_NEAR_A_BULLET) as usize).max(BULLETS_AT_ONCE);
        Ok(Self { hit_distance, crows_at_once, bullet_slots, bullets, index, hits, is_hit })
    }

    /// Each bullet in turn hits the lowest crow near it that no earlier one hit. The bullets are
    /// those among `candidates`, which are in slot order.
    pub fn find(&mut self, objects: &Objects, candidates: &[u32]) -> &[Hit] {
        let Self { hit_distance, bullet_slots, bullets, index, hits, is_hit, .. } = self;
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
            return &self.hits;
        }
        is_hit.clear();
        is_hit.resize(objects.slots().div_ceil(64), 0);
        let mut crows = crow_positions(objects).peekable();
        if objects.slots() <= self.crows_at_once || bullets.len() <= BULLETS_AT_ONCE {
            index.rebuild_near(bullets, *hit_distance, crows).expect(IN_RANGE);
            self.shoot(0..self.bullets.len());
        } else {
            // Each group would try again the bullets that are above or below the whole flock.
            let (top, bottom) = crow_positions(objects)
                .fold((f32::MAX, f32::MIN), |(top, bottom), (_, at)| {
                    (top.min(at.y), bottom.max(at.y))
                });
            let heights = top - *hit_distance..=bottom + *hit_distance;
            let mut is_near = bullets.iter().map(|bullet| heights.contains(&bullet.y));
            bullet_slots.retain(|_| is_near.next() == Some(true));
            bullets.retain(|bullet| heights.contains(&bullet.y));
            while crows.peek().is_some() {
                self.shoot_at(crows.by_ref().take(self.crows_at_once));
            }
        }
        self.hits.sort_unstable_by_key(|hit| hit.crow);
        &self.hits
    }

    /// In a packed sky, the pairs of crows and bullets would be too many. A bullet prefers any crow of
    /// an earlier group, so the groups can be shot at one by one, each until none of it is left.
    fn shoot_at(&mut self, crows: impl Iterator<Item = (u32, Vec2)>) {
        let (first_hit, mut count, mut fired) = (self.hits.len(), 0, 0);
        self.index.rebuild(crows.inspect(|_| count += 1)).expect(IN_RANGE);
        while fired < self.bullets.len() && self.hits.len() < first_hit + count {
            self.shoot(fired..self.bullets.len().min(fired + BULLETS_AT_ONCE));
            fired += BULLETS_AT_ONCE;
        }
        let mut spent = self.hits[first_hit..].iter().map(|hit| hit.bullet).peekable();
        let mut slots = self.bullet_slots.iter();
        let mut is_spent = spent.clone();
        self.bullets
            .retain(|_| slots.next().is_some_and(|slot| is_spent.next_if_eq(slot).is_none()));
        self.bullet_slots.retain(|slot| spent.next_if_eq(slot).is_none());
    }

    /// Lets those bullets hit the crows in the index.
    fn shoot(&mut self, range: Range<usize>) {
        let Self { hit_distance, bullet_slots, bullets, index, hits, is_hit, .. } = self;
        let bit = |slot: u32| (slot as usize / 64, 1_u64 << (slot % 64));
        let consider = |bullet: usize, crow: u32| {
            let (bullet, (word, mask)) = (bullet_slots[range.start + bullet], bit(crow));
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
        index.for_each_pair(&bullets[range.clone()], *hit_distance, consider).expect(IN_RANGE);
    }
}

fn crow_positions(objects: &Objects) -> impl Iterator<Item = (u32, Vec2)> {
    let crows = objects.iter().filter(|(_, object)| matches!(object.kind, Kind::Crow(_)));
    crows.map(|(slot, crow)| (slot, crow.position()))
}
