//! Godot's collision shapes as polygons and lines, and the cells that those cover.

use std::f32::consts::PI;

use godot::classes::{
    CapsuleShape2D, CircleShape2D, ConcavePolygonShape2D, ConvexPolygonShape2D, RectangleShape2D,
    SegmentShape2D, Shape2D,
};
use godot::prelude::*;
use watchkeep::{Cell, Collider};

use crate::convert::to_library;
use crate::problem::Outcome;

/// A half circle is drawn with this many sides.
const ARC_SIDES: u8 = 12;

/// A filled polygon, or with two points a line.
#[derive(Clone, PartialEq)]
pub struct Outline(pub Vec<Vector2>);

impl Outline {
    /// A rectangle round the origin.
    pub fn rect(size: Vector2) -> Self {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        Self(corners.map(|corner| Vector2::from_tuple(corner) * size).into())
    }

    /// Rays and world boundaries have none.
    pub fn of_shape(shape: Gd<Shape2D>) -> Vec<Self> {
        match_class! { shape,
            it @ RectangleShape2D => vec![Self::rect(it.get_size())],
            it @ CircleShape2D => vec![Self::capsule(it.get_radius(), 2.0 * it.get_radius())],
            it @ CapsuleShape2D => vec![Self::capsule(it.get_radius(), it.get_height())],
            it @ ConvexPolygonShape2D => vec![Self(it.get_points().to_vec())],
            it @ SegmentShape2D => vec![Self(vec![it.get_a(), it.get_b()])],
            it @ ConcavePolygonShape2D => {
                it.get_segments().as_slice().chunks(2).map(|ends| Self(ends.into())).collect()
            },
            _ => Vec::new(),
        }
    }

    fn capsule(radius: f32, height: f32) -> Self {
        let cap = |side: f32| {
            let center = Vector2::new(0.0, height / 2.0 - radius);
            let angles = (0..=ARC_SIDES).map(|step| PI * f32::from(step) / f32::from(ARC_SIDES));
            angles.map(move |angle| (center + Vector2::from_angle(angle) * radius) * side)
        };
        Self(cap(1.0).chain(cap(-1.0)).collect())
    }

    pub fn transformed(&self, transform: Transform2D) -> Self {
        Self(self.0.iter().map(|&point| transform * point).collect())
    }

    /// The cells that it covers once `transform` has put it in a grid's coordinates.
    pub fn cells(
        &self,
        transform: Transform2D,
        cell_size: f32,
        size: (u32, u32),
    ) -> Outcome<Vec<Cell>> {
        let points = self.0.iter().map(|&point| to_library(transform * point));
        let collider = match self.0.len() {
            0 => return Ok(Vec::new()),
            1 | 2 => Collider::line(points),
            _ => Collider::polygon(points),
        };
        Ok(collider.cells(cell_size, size)?)
    }
}

pub fn bounding_box(points: impl IntoIterator<Item = Vector2>) -> Option<Rect2> {
    let mut points = points.into_iter();
    let first = Rect2::new(points.next()?, Vector2::ZERO);
    Some(points.fold(first, Rect2::expand))
}
