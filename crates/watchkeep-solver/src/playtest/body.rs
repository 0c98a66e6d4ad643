//! Bodies, and the physics that moves them unless a game has its own.

use watchkeep::{Agent, Cell, Floor, FloorId, Vec2, World};

use super::player::{Player, tile_size};

/// A position on a floor, in the host's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FloorPoint {
    /// The floor.
    pub floor: FloorId,
    /// The position on it.
    pub position: Vec2,
}

impl FloorPoint {
    pub(super) fn of(agent: Agent<'_>) -> Self {
        Self { floor: agent.floor(), position: agent.position() }
    }
}

/// On the ground floor.
impl From<Vec2> for FloorPoint {
    fn from(position: Vec2) -> Self {
        Self { floor: FloorId::default(), position }
    }
}

/// The player's body or an agent's, in the host's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The floor that it is on.
    pub floor: FloorId,
    /// Where it is.
    pub position: Vec2,
    /// How it moves, in a second.
    pub velocity: Vec2,
    /// The velocity that its owner asks for.
    pub desired_velocity: Vec2,
}

impl Body {
    pub(super) fn at(FloorPoint { floor, position }: FloorPoint) -> Self {
        Self { floor, position, ..Self::default() }
    }

    pub(super) fn point(&self) -> FloorPoint {
        FloorPoint { floor: self.floor, position: self.position }
    }

    pub(super) fn follow_exactly(&mut self, world: &World) {
        self.velocity = self.desired_velocity;
        self.position += self.velocity * world.tick_seconds();
    }

    pub(super) fn accelerate_and_slide(&mut self, world: &World, player: &Player) {
        let (tile, seconds) = (tile_size(world), world.tick_seconds());
        let (change, most) =
            (self.desired_velocity - self.velocity, player.acceleration * tile * seconds);
        self.velocity += change * (most / change.length()).min(1.0);
        let Ok(floor) = world.floor(self.floor) else { return };
        // In parts that are shorter than his radius, so that he cannot end up inside a wall.
        let radius = player.radius * tile;
        let parts = (self.velocity.length() * seconds / radius) as u32 + 1;
        for _ in 0..parts {
            self.position += self.velocity * (seconds / parts as f32);
            for cell in cells_near(world, self.position, radius).filter(|&it| is_solid(floor, it)) {
                self.push_out(self.position - nearest_in(world, cell, self.position), radius);
            }
        }
    }

    /// `away` leads to its centre from the nearest point of a wall.
    fn push_out(&mut self, away: Vec2, radius: f32) {
        let gap = away.length();
        if gap > 0.0 && gap < radius {
            let normal = away / gap;
            self.position += normal * (radius - gap);
            self.velocity -= normal * dot(self.velocity, normal).min(0.0);
        }
    }
}

pub(super) fn dot(one: Vec2, other: Vec2) -> f32 {
    one.x * other.x + one.y * other.y
}

pub(super) fn is_wall(floor: Floor<'_>, cell: Cell) -> bool {
    floor.grid().is_none_or(|grid| grid.is_wall(cell))
}

/// Whether it is a wall, or a door that is not open.
pub(super) fn is_solid(floor: Floor<'_>, cell: Cell) -> bool {
    is_wall(floor, cell) || floor.door(cell).is_some_and(|door| !door.is_open())
}

/// Whether a body of that radius, in the centre of the cell, is clear of the walls.
pub(super) fn fits(world: &World, floor: Floor<'_>, cell: Cell, radius: f32) -> bool {
    let center = world.cell_center(cell);
    let is_touched = |cell| (center - nearest_in(world, cell, center)).length() < radius;
    !is_wall(floor, cell)
        && (radius <= world.cell_size() / 2.0
            || !cells_near(world, center, radius).any(|it| is_wall(floor, it) && is_touched(it)))
}

/// The cells under the square round that circle.
pub(super) fn cells_near(
    world: &World,
    center: Vec2,
    radius: f32,
) -> impl Iterator<Item = Cell> + use<> {
    let corner = Vec2::new(radius, radius);
    let (min, max) = (world.cell_at(center - corner), world.cell_at(center + corner));
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Cell::new(x, y)))
}

fn nearest_in(world: &World, cell: Cell, to: Vec2) -> Vec2 {
    let size = world.cell_size();
    let clamp = |at: f32, cell: i32| at.clamp(cell as f32 * size, (cell + 1) as f32 * size);
    Vec2::new(clamp(to.x, cell.x), clamp(to.y, cell.y))
}
