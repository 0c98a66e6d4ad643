//! Cells, the `f32` vectors of the API, and the fixed-point positions behind them.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use crate::error::{Error, within};

/// A position or a velocity in the host's own units, such as pixels. y grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// Grows to the right.
    pub x: f32,
    /// Grows downward.
    pub y: f32,
}

impl Vec2 {
    /// The origin, or no movement.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// A vector from its components.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The vector's length.
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl SubAssign for Vec2 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl From<[f32; 2]> for Vec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Vec2> for [f32; 2] {
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}

/// One of the four steps between cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward smaller y.
    Up,
    /// Toward larger x.
    Right,
    /// Toward larger y.
    Down,
    /// Toward smaller x.
    Left,
}

impl Direction {
    /// Up, right, down, left: the order in which searches try them.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub(crate) const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Right => Self::Left,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
        }
    }
}

impl From<Direction> for Vec2 {
    /// The unit vector in that direction.
    fn from(direction: Direction) -> Self {
        let Cell { x, y } = Cell::default().step(direction);
        Self::new(x as f32, y as f32)
    }
}

/// A square of the grid, counted from 0 at the top left. Cells sort in reading order.
#[doc(alias("tile position", "grid coordinates"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// A cell from its column and row.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The neighbour in that direction.
    pub const fn step(self, direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::new(self.x, self.y.saturating_sub(1)),
            Direction::Right => Self::new(self.x.saturating_add(1), self.y),
            Direction::Down => Self::new(self.x, self.y.saturating_add(1)),
            Direction::Left => Self::new(self.x.saturating_sub(1), self.y),
        }
    }

    /// Does not guard against overflow, so use it only for cells in or near a grid.
    #[inline]
    pub(crate) const fn offset(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y)
    }

    /// Does not guard against overflow, so use it only for cells in or near a grid.
    #[inline]
    pub(crate) const fn squared_distance(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    pub(crate) const fn manhattan(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The largest dx² + dy² within a radius in cells. The cap of 8192 cells spans any grid.
pub(crate) fn squared_radius(radius: f32) -> Result<i32, Error> {
    let radius = checked_limit("the radius", radius)?.min(8192.0);
    Ok((radius * radius) as i32)
}

/// Checks that a limit is at least 0. A limit with a fraction may have been rounded down, as √2 is,
/// so it is raised to the next `f32`.
pub(crate) fn checked_limit(what: &'static str, limit: f32) -> Result<f64, Error> {
    within(what, limit.into(), 0.0, f64::INFINITY)?;
    Ok(if limit == limit.trunc() { limit } else { limit.next_up() }.into())
}

/// One cell's length in fixed point.
pub(crate) const ONE: i32 = 1024;

/// The farthest that a position may lie from the origin, in cells. Twice that still fits an
/// `i32` in fixed point, so the difference of two positions cannot overflow.
pub(crate) const MAX_COORDINATE: f64 = 1_000_000.0;

/// The length of a direction vector.
pub(crate) const UNIT: i32 = 1 << 16;

/// A length times a fixed-point factor. `u32::MAX` (unlimited) is kept unless the factor is 0.
#[inline]
pub(crate) fn scaled(length: u32, factor: u32) -> u32 {
    let product = u64::from(length) * u64::from(factor) / ONE as u64;
    if length == u32::MAX && factor > 0 { length } else { product.try_into().unwrap_or(u32::MAX) }
}

/// One part of a score. It is 0 when its input is at `from`, `weight` at `to`, and linear between.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve {
    pub from: i32,
    pub to: i32,
    pub weight: i32,
}

impl Curve {
    pub fn at(self, input: i32) -> i64 {
        let (from, to) = (i64::from(self.from), i64::from(self.to));
        (i64::from(input).clamp(from.min(to), from.max(to)) - from) * i64::from(self.weight)
            / (to - from)
    }
}

/// A position or a vector in 1/1024 cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    /// The centre of a cell that lies within [`MAX_COORDINATE`].
    pub const fn center_of(cell: Cell) -> Self {
        Self { x: cell.x * ONE + ONE / 2, y: cell.y * ONE + ONE / 2 }
    }

    /// The direction as a vector of length 1 (not `ONE` or `UNIT`).
    pub const fn toward(direction: Direction) -> Self {
        let Cell { x, y } = Cell::new(0, 0).step(direction);
        Self { x, y }
    }

    #[inline]
    pub const fn cell(self) -> Cell {
        Cell::new(self.x.div_euclid(ONE), self.y.div_euclid(ONE))
    }

    #[inline]
    pub const fn length_squared(self) -> u64 {
        (self.x.unsigned_abs() as u64).pow(2) + (self.y.unsigned_abs() as u64).pow(2)
    }

    /// Rounded down.
    #[inline]
    pub fn length(self) -> u32 {
        square_root(self.length_squared())
    }

    pub const fn is_within(self, length: u32) -> bool {
        self.length_squared() <= (length as u64).pow(2)
    }

    /// Whether it is no farther from the origin than a position may be.
    pub fn is_in_range(self) -> bool {
        self.x.unsigned_abs().max(self.y.unsigned_abs()) <= MAX_COORDINATE as u32 * ONE as u32
    }

    /// In the host's units, given the size of one unit of fixed point.
    #[inline]
    pub fn times(self, unit: f64) -> Vec2 {
        let convert = |part| (f64::from(part) * unit) as f32;
        Vec2::new(convert(self.x), convert(self.y))
    }

    /// Normalises a vector from the host to the length `UNIT`.
    pub fn direction_of(Vec2 { x, y }: Vec2) -> Result<Self, Error> {
        let (x, y) = (f64::from(x), f64::from(y));
        let length = within("the facing's length", (x * x + y * y).sqrt(), 1e-9, 1e9)?;
        let whole = |part: f64| (part / length * f64::from(UNIT)).round() as i32;
        Ok(Self { x: whole(x), y: whole(y) })
    }

    /// Normalises the vector to the length `UNIT`.
    #[inline]
    pub fn unit(self) -> Self {
        // A short vector is stretched first, since its length is rounded.
        let shift =
            (self.x.unsigned_abs() | self.y.unsigned_abs()).leading_zeros().saturating_sub(4);
        Self { x: self.x << shift, y: self.y << shift }.with_length(UNIT as u32)
    }

    #[inline]
    pub const fn dot(self, other: Self) -> i64 {
        self.x as i64 * other.x as i64 + self.y as i64 * other.y as i64
    }

    /// Positive if `other` points to the right of this vector, on the screen.
    #[inline]
    pub const fn cross(self, other: Self) -> i64 {
        self.x as i64 * other.y as i64 - self.y as i64 * other.x as i64
    }

    /// Multiplies by a fraction. The result must fit an `i32`.
    #[inline]
    pub fn ratio(self, numerator: i64, denominator: i64) -> Self {
        let scale = |part: i32| (i64::from(part) * numerator / denominator) as i32;
        Self { x: scale(self.x), y: scale(self.y) }
    }

    /// The part of this vector in a direction of length `UNIT`.
    #[inline]
    pub const fn along(self, direction: Self) -> i64 {
        self.dot(direction) / UNIT as i64
    }

    /// The vector, shortened if it is longer than that.
    #[inline]
    pub fn at_most(self, length: u32) -> Self {
        if self.is_within(length) { self } else { self.with_length(length) }
    }

    /// Rotates by 90°, clockwise on the screen.
    pub const fn turned_right(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// Rotates clockwise by `degrees` (in fixed point), and normalises to the length `UNIT`.
    pub fn turned(self, degrees: i32) -> Self {
        let (sin, cos) = libm::sincos((f64::from(degrees) / f64::from(ONE)).to_radians());
        let (x, y) = (f64::from(self.x), f64::from(self.y));
        let scale = f64::from(UNIT) / (x * x + y * y).sqrt();
        let [x, y] =
            [x * cos - y * sin, x * sin + y * cos].map(|part| (part * scale).round() as i32);
        Self { x, y }
    }

    /// The vector in the same direction with another length, which must fit an `i32`.
    #[inline]
    pub fn with_length(self, length: u32) -> Self {
        let present = i64::from(self.length());
        let scale = |part: i32| {
            let scaled = (i64::from(part) * i64::from(length)).checked_div(present);
            scaled.unwrap_or(0) as i32
        };
        Self { x: scale(self.x), y: scale(self.y) }
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x.saturating_add(other.x), y: self.y.saturating_add(other.y) }
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x.saturating_sub(other.x), y: self.y.saturating_sub(other.y) }
    }
}

/// Rounded down. A float's square root is the same everywhere, and far quicker than `isqrt`.
#[inline]
pub(crate) fn square_root(squared: u64) -> u32 {
    // Below this, the rounded root never reaches the next whole number.
    if squared < 1 << 52 {
        return (squared as i64 as f64).sqrt() as u32;
    }
    let root = (squared as f64).sqrt() as u64;
    (root - u64::from(root * root > squared) + u64::from((root + 1) * (root + 1) <= squared)) as u32
}
