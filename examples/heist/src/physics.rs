//! Round bodies with inertia, which slide along walls.

use watchkeep::{Cell, Grid, Vec2};

/// In pixels.
pub const TILE: f32 = 32.0;
pub const TICK_SECONDS: f32 = 1.0 / 60.0;
pub const RADIUS: f32 = 0.4 * TILE;
const ACCELERATION: f32 = 15.0 * TILE;

#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    radius: f32,
}

impl Body {
    pub fn at(position: Vec2) -> Self {
        Self::with_radius(position, RADIUS)
    }

    pub fn with_radius(position: Vec2, radius: f32) -> Self {
        Self { position, velocity: Vec2::ZERO, radius }
    }

    /// Accelerates toward the wanted velocity, and moves for one tick.
    pub fn advance(&mut self, wanted: Vec2, grid: &Grid) {
        let change = wanted - self.velocity;
        self.velocity += change * (ACCELERATION * TICK_SECONDS / change.length()).min(1.0);
        self.position += self.velocity * TICK_SECONDS;

        let tiles = |at: f32| {
            ((at - self.radius) / TILE).floor() as i32..=((at + self.radius) / TILE).floor() as i32
        };
        let (columns, rows) = (tiles(self.position.x), tiles(self.position.y));
        let cells = rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)));
        cells.filter(|&cell| grid.is_wall(cell)).for_each(|wall| self.push_out_of(wall));
    }

    fn push_out_of(&mut self, wall: Cell) {
        let nearest = |at: f32, tile: i32| at.clamp(tile as f32 * TILE, (tile + 1) as f32 * TILE);
        let away = self.position
            - Vec2::new(nearest(self.position.x, wall.x), nearest(self.position.y, wall.y));
        let gap = away.length();
        if gap > 0.0 && gap < self.radius {
            let normal = away / gap;
            self.position += normal * (self.radius - gap);
            self.velocity -=
                normal * (self.velocity.x * normal.x + self.velocity.y * normal.y).min(0.0);
        }
    }
}
