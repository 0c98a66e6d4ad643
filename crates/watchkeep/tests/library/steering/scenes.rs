//! Crowds that walk at 4 cells a second, with a radius of 0.4. The benchmarks use them too.

use watchkeep::{Cell, Grid, Vec2};

pub struct Scene {
    pub size: (i32, i32),
    /// The left, top, right and bottom edges of each block of wall.
    pub walls: Vec<[i32; 4]>,
    /// Points just west and east of the passage that all must take.
    #[allow(dead_code, reason = "only a peer that has no paths needs it")]
    pub passage: Option<[Vec2; 2]>,
    /// Where each body starts, and its goal.
    pub trips: Vec<(Vec2, Vec2)>,
    pub inertia: f32,
}

impl Scene {
    pub fn grid(&self) -> Grid {
        let is_wall = |Cell { x, y }| {
            self.walls
                .iter()
                .any(|wall| (wall[0]..wall[2]).contains(&x) && (wall[1]..wall[3]).contains(&y))
        };
        Grid::from_walls(self.size.0 as u32, self.size.1 as u32, is_wall)
            .expect("the size is within the limit")
    }
}

fn center(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5)
}

/// Forty on a circle of radius 16 go to the far side.
pub fn ring() -> Scene {
    let trip = |index: u8| {
        let (sine, cosine) = libm::sincosf((f32::from(index) * 9.0).to_radians());
        let spoke = Vec2::new(cosine, sine) * 16.0;
        (center(20, 20) + spoke, center(20, 20) - spoke)
    };
    Scene {
        size: (41, 41),
        walls: Vec::new(),
        passage: None,
        trips: (0..40).map(trip).collect(),
        inertia: 20.0,
    }
}

/// Sixteen in each of two rooms change rooms, by a passage that is one cell wide and that long.
pub fn two_crowds(length: i32) -> Scene {
    let (width, east) = (24 + length, 12 + length);
    // Each keeps its place in its block, so that the first to go has the farthest goal.
    let trips = (0..16).flat_map(|index| {
        let (x, y) = (1 + index % 4 * 2, 3 + index / 4 * 2);
        let (left, right) = (center(x, y), center(width - 9 + x, y));
        [(left, right), (right, left)]
    });
    let (walls, passage) =
        (vec![[12, 0, east, 6], [12, 7, east, 13]], Some([center(11, 6), center(east, 6)]));
    Scene { size: (width, 13), walls, passage, trips: trips.collect(), inertia: 25.0 }
}

/// Twelve from each end of two streets that are five cells wide go to the other end.
pub fn crossroads() -> Scene {
    let trips = (0..12).flat_map(|index| {
        let (along, across) = (1 + index / 3 * 2, 18 + index % 3 * 2);
        let (west, east) = (center(along, across), center(along + 32, across));
        let (north, south) = (center(across, along), center(across, along + 32));
        [(west, east), (east, west), (north, south), (south, north)]
    });
    let walls = [(0, 0), (23, 0), (0, 23), (23, 23)].map(|(x, y)| [x, y, x + 18, y + 18]).to_vec();
    Scene { size: (41, 41), walls, passage: None, trips: trips.collect(), inertia: 20.0 }
}

/// That many, up to 500, go through a door of two cells to one point in the next room.
pub fn one_door(count: i32) -> Scene {
    let trip = |index: i32| (center(26 - index / 20, 10 + index % 20), center(52, 20));
    let (walls, passage) = (
        vec![[30, 0, 31, 19], [30, 21, 31, 40]],
        Some([Vec2::new(29.5, 20.0), Vec2::new(31.5, 20.0)]),
    );
    Scene { size: (72, 40), walls, passage, trips: (0..count).map(trip).collect(), inertia: 20.0 }
}
