//! Finds the crows that bullets hit.

use watchkeep::{Error, SpatialIndex, Vec2, Wrap};

use super::Object;
use super::object::{GROUND, PIXEL};

/// Enough for the index to work at its best, while their pairs stay few in a packed sky.
const BULLETS_AT_ONCE: usize = 128;

/// In fixed point. A column of the sky's tiles fits the bits of a `u32`.
const TILE: i32 = 16 * PIXEL;
const _: () = assert!(GROUND * PIXEL / TILE < 32);

const IN_RANGE: &str = "every position lies in the world";

/// Buffers that a tick fills before it reads them.
#[derive(Clone, Debug)]
pub(super) struct Collisions {
    hit_distance: f32,
    width: i32,
    /// The tiles that some bullet reaches. Most crows are in none, and stay out of the index.
    danger: Vec<u32>,
    bullet_slots: Vec<u32>,
    bullets: Vec<Vec2>,
    crows: Vec<(u32, Vec2)>,
    index: SpatialIndex,
    /// The slots of a bullet and of a crow near it.
    pairs: Vec<(u32, u32)>,
}

impl Collisions {
    pub fn new(hit_distance: f32, width: u32) -> Result<Self, Error> {
        let index = SpatialIndex::new(hit_distance, Wrap::x(width as f32))?;
        let width = width as i32 * PIXEL;
        let (bullet_slots, bullets, crows, pairs) = Default::default();
        let danger = vec![0; (width / TILE + 1) as usize];
        Ok(Self { hit_distance, width, danger, bullet_slots, bullets, crows, index, pairs })
    }

    pub fn clear(&mut self) {
        self.danger.fill(0);
        self.bullet_slots.clear();
        self.bullets.clear();
        self.crows.clear();
    }

    /// Bullets come in the order of their slots, and before any crow.
    pub fn add_bullet(&mut self, slot: u32, bullet: &Object) {
        self.bullet_slots.push(slot);
        self.bullets.push(bullet.position());

        let reach = (self.hit_distance * PIXEL as f32) as i32 + 1;
        let row = |y: i32| y.clamp(0, GROUND * PIXEL) / TILE;
        let rows = (u32::MAX << row(bullet.y - reach)) & (u32::MAX >> (31 - row(bullet.y + reach)));
        for lap in [-self.width, 0, self.width] {
            let (left, right) =
                ((bullet.x + lap - reach).max(0), (bullet.x + lap + reach).min(self.width));
            if left <= right {
                let columns = &mut self.danger[(left / TILE) as usize..=(right / TILE) as usize];
                columns.iter_mut().for_each(|column| *column |= rows);
            }
        }
    }

    #[inline]
    pub fn add_crow(&mut self, slot: u32, crow: &Object) {
        let tile = |at: i32| at.cast_unsigned() / TILE as u32;
        if self.danger[tile(crow.x) as usize] >> tile(crow.y) & 1 != 0 {
            self.crows.push((slot, crow.position()));
        }
    }

    /// Gives each bullet that has crows near it, in slot order, as pairs of its slot and theirs.
    pub fn for_each_bullet(&mut self, mut visit: impl FnMut(&[(u32, u32)])) {
        let Self { hit_distance, bullet_slots, bullets, crows, index, pairs, .. } = self;
        index.rebuild(crows.iter().copied()).expect(IN_RANGE);
        for (slots, bullets) in
            bullet_slots.chunks(BULLETS_AT_ONCE).zip(bullets.chunks(BULLETS_AT_ONCE))
        {
            pairs.clear();
            let note = |bullet: usize, crow| pairs.push((slots[bullet], crow));
            index.for_each_pair(bullets, *hit_distance, note).expect(IN_RANGE);
            pairs.chunk_by(|a, b| a.0 == b.0).for_each(&mut visit);
        }
    }
}
