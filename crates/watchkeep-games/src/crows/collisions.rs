//! Finds the crows that bullets hit.

use watchkeep::{Error, SpatialIndex, Vec2, Wrap};

use super::object::{GROUND, Kind, Object, PIXEL};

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
    /// For each of those crows, the slot of the bullet that hits it.
    hit_by: Vec<Option<u32>>,
}

impl Collisions {
    pub fn new(hit_distance: f32, width: u32) -> Result<Self, Error> {
        let index = SpatialIndex::new(hit_distance, Wrap::x(width as f32))?;
        let width = width as i32 * PIXEL;
        let (bullet_slots, bullets, crows, hit_by) = Default::default();
        let danger = vec![0; (width / TILE + 1) as usize];
        Ok(Self { hit_distance, width, danger, bullet_slots, bullets, crows, index, hit_by })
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

    /// Takes in those crows among up to 64 slots that are in danger. They are all looked up before
    /// any is added, so that neither a cache miss nor a wrong guess holds up the next.
    pub fn add_crows(&mut self, first_slot: u32, slots: &[Option<Object>]) {
        let tile = |at: i32| at.cast_unsigned() / TILE as u32;
        let mut endangered = 0_u64;
        for (number, slot) in slots.iter().enumerate() {
            if let Some(Object { kind: Kind::Crow(_), x, y, .. }) = slot {
                endangered |= u64::from(self.danger[tile(*x) as usize] >> tile(*y) & 1) << number;
            }
        }
        while endangered != 0 {
            let number = endangered.trailing_zeros();
            self.crows
                .extend(slots[number as usize].map(|crow| (first_slot + number, crow.position())));
            endangered &= endangered - 1;
        }
    }

    /// Each bullet in turn hits the lowest crow near it that no earlier one hit. Gives the slots of
    /// each such crow and its bullet, in the crows' order.
    pub fn hits(&mut self) -> impl Iterator<Item = (u32, u32)> {
        let Self { hit_distance, bullet_slots, bullets, crows, index, hit_by, .. } = self;
        index.rebuild((0..).zip(crows.iter().map(|&(_, position)| position))).expect(IN_RANGE);
        hit_by.clear();
        hit_by.resize(crows.len(), None);
        // The bullet whose pairs are coming in, and the best crow for it so far.
        let mut claim = (usize::MAX, 0);
        let consider = |bullet: usize, crow: u32| {
            let (crow, has_claim) = (crow as usize, claim.0 == bullet);
            if hit_by[crow].is_none() && (!has_claim || crow < claim.1) {
                if has_claim {
                    hit_by[claim.1] = None;
                }
                (hit_by[crow], claim) = (Some(bullet_slots[bullet]), (bullet, crow));
            }
        };
        index.for_each_pair(bullets, *hit_distance, consider).expect(IN_RANGE);
        crows.iter().zip(hit_by.iter()).filter_map(|(&(slot, _), &bullet)| Some((slot, bullet?)))
    }
}
