//! Collects the shapes of one drawing.

use std::f32::consts::TAU;

use godot::prelude::*;
use watchkeep::FloorId;

use crate::map::{Layout, Location};

/// The colours of Watchkeep's own debugger.
pub mod palette {
    use godot::prelude::Color;

    const fn rgb(red: u8, green: u8, blue: u8) -> Color {
        Color::from_rgb(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
    }

    pub const AMBER: Color = rgb(0xff, 0xc8, 0x57);
    pub const DARK: Color = rgb(0x12, 0x13, 0x1f);
    pub const GREEN: Color = rgb(0x8c, 0xd9, 0x7a);
    pub const ICE: Color = rgb(0x4f, 0xd6, 0xff);
    pub const LIGHT: Color = rgb(0xf4, 0xf1, 0xe8);
    pub const RED: Color = rgb(0xff, 0x54, 0x68);
    pub const ROUTE: Color = rgb(0xff, 0x8a, 0x3d);
    pub const TEAL: Color = rgb(0x2c, 0xc7, 0xa8);
    pub const VIOLET: Color = rgb(0xd9, 0x7b, 0xff);
    pub const WALL: Color = rgb(0x8f, 0xa8, 0xff);
    pub const WOOD: Color = rgb(0xcf, 0x96, 0x59);
}

#[derive(PartialEq)]
pub enum Primitive {
    Rect(Rect2, Color),
    Disc {
        center: Vector2,
        radius: f32,
        color: Color,
    },
    /// Filled as a fan of triangles round `center`.
    Fan {
        center: Vector2,
        corners: Vec<Vector2>,
        color: Color,
    },
    /// Each two points are one line.
    Lines {
        ends: Vec<Vector2>,
        width: f32,
        color: Color,
    },
    Label {
        center: Vector2,
        text: String,
        height: f32,
        color: Color,
    },
}

pub struct Painter<'a> {
    layout: &'a Layout,
    only_floor: Option<u32>,
    /// A tile's width, by which marks are sized.
    pub tile: f32,
    /// In a running game, the library's overlays show sight and places.
    pub draws_cones: bool,
    primitives: Vec<Primitive>,
}

impl<'a> Painter<'a> {
    pub fn new(layout: &'a Layout, only_floor: Option<u32>) -> Self {
        Self {
            layout,
            only_floor,
            tile: layout.tile_size(),
            draws_cones: false,
            primitives: Vec::new(),
        }
    }

    pub fn finish(self) -> Vec<Primitive> {
        self.primitives
    }

    pub fn shows(&self, floor: FloorId) -> bool {
        self.only_floor.is_none_or(|only| only == floor.number())
    }

    /// Its global position, if its floor is shown.
    pub fn place(&self, location: Location) -> Option<Vector2> {
        self.shows(location.floor()).then(|| self.layout.position_of(location))
    }

    pub fn rect(&mut self, rect: Rect2, color: Color) {
        self.primitives.push(Primitive::Rect(rect, color));
    }

    pub fn disc(&mut self, center: Vector2, radius: f32, color: Color) {
        self.primitives.push(Primitive::Disc { center, radius, color });
    }

    /// Each two points are one line.
    pub fn lines(&mut self, ends: Vec<Vector2>, color: Color) {
        if !ends.is_empty() {
            self.primitives.push(Primitive::Lines { ends, width: self.tile / 24.0, color });
        }
    }

    pub fn dashes(&mut self, from: Vector2, to: Vector2, color: Color) {
        let count = (from.distance_to(to) / self.tile * 3.0).clamp(1.0, 999.0) as u16 | 1;
        self.lines(
            (0..=count).map(|it| from.lerp(to, f32::from(it) / f32::from(count))).collect(),
            color,
        );
    }

    pub fn ring(&mut self, center: Vector2, radius: f32, color: Color) {
        const SIDES: u8 = 48;
        let corner =
            |it| center + Vector2::from_angle(TAU * f32::from(it) / f32::from(SIDES)) * radius;
        self.outline(&Vec::from_iter((0..SIDES).map(corner)), color);
    }

    /// A ring with a faint filling.
    pub fn marker(&mut self, center: Vector2, radius: f32, color: Color) {
        self.disc(center, radius, color.with_alpha(color.a * 0.3));
        self.ring(center, radius, color);
    }

    /// An outlined polygon, all of which can be seen from `center`.
    pub fn area(&mut self, center: Vector2, corners: Vec<Vector2>, color: Color, opacity: f32) {
        if corners.len() > 2 {
            self.outline(&corners, color.with_alpha(0.8));
            self.primitives.push(Primitive::Fan {
                center,
                corners,
                color: color.with_alpha(opacity),
            });
        }
    }

    pub fn framed_rect(&mut self, rect: Rect2, color: Color, opacity: f32) {
        let (min, max) = (rect.position, rect.end());
        self.area(
            rect.center(),
            vec![min, Vector2::new(max.x, min.y), max, Vector2::new(min.x, max.y)],
            color,
            opacity,
        );
    }

    pub fn arrowhead(&mut self, center: Vector2, direction: Vector2, color: Color) {
        let ahead = direction.normalized_or_zero() * 0.16 * self.tile;
        let side = ahead.orthogonal() * 0.8;
        let corners = vec![center + ahead, center - ahead + side, center - ahead - side];
        self.primitives.push(Primitive::Fan { center, corners, color });
    }

    pub fn label(&mut self, center: Vector2, text: &str, color: Color) {
        self.primitives.push(Primitive::Label {
            center,
            text: text.into(),
            height: 0.38 * self.tile,
            color,
        });
    }

    /// A label under a marker.
    pub fn caption(&mut self, at: Vector2, text: &str, color: Color) {
        self.label(at + Vector2::DOWN * 0.6 * self.tile, text, color);
    }

    fn outline(&mut self, corners: &[Vector2], color: Color) {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        self.lines(sides.flat_map(|(&from, &to)| [from, to]).collect(), color);
    }
}
