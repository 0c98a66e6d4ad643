//! A host's physics, which also measures how its bodies move. The benchmarks use it too.

use watchkeep::{Cell, Grid, Vec2};

/// How a body's velocity follows the one that its AI asks for.
#[derive(Clone, Copy, Debug)]
pub enum Response {
    /// It changes by at most this many cells/s².
    Inertia(f32),
    /// It closes the difference exponentially, with this time constant in seconds.
    Smoothed(f32),
}

/// A round body that slides along walls. Bodies do not collide with each other, so that an overlap shows.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    /// How often the velocity asked for has turned by more than a right angle at once.
    pub reversals: u32,
    /// How often it has turned by more than 30°.
    pub sharp_turns: u32,
    heading: Vec2,
}

pub fn dot(a: Vec2, b: Vec2) -> f32 {
    a.x * b.x + a.y * b.y
}

impl Body {
    pub fn new(position: Vec2, radius: f32) -> Self {
        let (velocity, heading) = (Vec2::ZERO, Vec2::ZERO);
        Self { position, velocity, radius, reversals: 0, sharp_turns: 0, heading }
    }

    pub fn advance(&mut self, wanted: Vec2, response: Response, seconds: f32, grid: &Grid) {
        // A slower velocity is a correction that nobody sees.
        if wanted.length() > 0.25 {
            let heading = wanted / wanted.length();
            let cosine = if self.heading == Vec2::ZERO { 1.0 } else { dot(heading, self.heading) };
            self.reversals += u32::from(cosine < 0.0);
            self.sharp_turns += u32::from(cosine < 0.75_f32.sqrt());
            self.heading = heading;
        }
        let change = wanted - self.velocity;
        self.velocity += change
            * match response {
                Response::Inertia(most) => (most * seconds / change.length()).min(1.0),
                Response::Smoothed(time) => 1.0 - libm::expf(-seconds / time),
            };
        self.position += self.velocity * seconds;

        let span = |at: f32| (at - self.radius).floor() as i32..=(at + self.radius).floor() as i32;
        let (columns, rows) = (span(self.position.x), span(self.position.y));
        let cells = rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)));
        cells.filter(|&cell| grid.cost(cell).is_none()).for_each(|wall| self.push_out_of(wall));
    }

    fn push_out_of(&mut self, wall: Cell) {
        let outside = |at: f32, cell: i32| at - at.clamp(cell as f32, (cell + 1) as f32);
        let away = Vec2::new(outside(self.position.x, wall.x), outside(self.position.y, wall.y));
        let gap = away.length();
        if gap > 0.0 && gap < self.radius {
            let normal = away / gap;
            self.position += normal * (self.radius - gap);
            self.velocity -= normal * dot(self.velocity, normal).min(0.0);
        }
    }
}

/// The least distance between the centres of any two.
pub fn least_distance(bodies: &[Body]) -> f32 {
    let squared = |a: &Body, b: &Body| dot(a.position - b.position, a.position - b.position);
    let pairs = bodies
        .iter()
        .enumerate()
        .flat_map(|(index, a)| bodies[..index].iter().map(move |b| squared(a, b)));
    pairs.fold(f32::INFINITY, f32::min).sqrt()
}
