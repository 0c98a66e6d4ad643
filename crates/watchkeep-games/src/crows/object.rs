//! One thing in the sky: how it moves, how it is animated, and when it ends.

use watchkeep::{AgentId, Vec2};

use super::{TICK_MILLIS, VIEW_HEIGHT};

/// Positions and speeds are in sixteenths of a pixel, which an `f32` holds exactly in the widest
/// world. So the library sees just what the game does.
pub(super) const PIXEL: i32 = 16;
pub(super) const CEILING: i32 = 20;
pub(super) const GROUND: i32 = 479;

const PLANE_FRAMES: u32 = 6;
const CROW_FRAMES: u32 = 4;
const EXPLOSION_FRAMES: u32 = 6;
const EXPLOSION_FRAME_MILLIS: u16 = 100;
const CARCASS_MILLIS: u16 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Plane,
    Crow(AgentId),
    Explosion,
    Carcass,
    Bullet,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plane => "plane",
            Self::Crow(_) => "crow",
            Self::Explosion => "explosion",
            Self::Carcass => "carcass",
            Self::Bullet => "bullet",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object {
    pub(super) kind: Kind,
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) vx: i16,
    pub(super) vy: i16,
    /// In milliseconds: its age, or for a plane or a crow, which never age, the time that their
    /// animation has run. That goes 1 + |vx| times as fast.
    pub(super) clock: u32,
    /// In milliseconds: its lifetime, or for a plane or a crow the interval between frames.
    pub(super) span: u16,
}

impl Object {
    /// Level at that many pixels a tick, from a position in whole pixels.
    pub(super) fn new(kind: Kind, (x, y): (i32, i32), vx: i32, span: i32) -> Self {
        Self {
            kind,
            x: x * PIXEL,
            y: y * PIXEL,
            vx: (vx * PIXEL) as i16,
            vy: 0,
            clock: 0,
            span: span as u16,
        }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    #[inline]
    pub fn position(&self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32) * (1.0 / PIXEL as f32)
    }

    /// A flying object moves `x` pixels and half of `y` in a tick.
    pub fn speed(&self) -> Vec2 {
        Vec2::new(self.vx.into(), self.vy.into()) * (1.0 / PIXEL as f32)
    }

    /// From 0.
    pub fn frame(&self) -> u32 {
        match self.kind {
            Kind::Plane => back_and_forth(self.clock / u32::from(self.span), PLANE_FRAMES),
            Kind::Crow(_) => back_and_forth(self.clock / u32::from(self.span), CROW_FRAMES),
            Kind::Explosion => {
                (self.clock / u32::from(EXPLOSION_FRAME_MILLIS)).min(EXPLOSION_FRAMES - 1)
            }
            Kind::Carcass | Kind::Bullet => 0,
        }
    }

    /// How far the next tick moves it, for drawing it on the way.
    pub fn next_step(&self) -> Vec2 {
        let mut next = *self;
        next.advance(i32::MAX);
        Vec2::new(self.vx.into(), (next.y - self.y) as f32) * (1.0 / PIXEL as f32)
    }

    /// Starts a crow's wings at some point of their beat.
    pub(super) fn start_at_frame(&mut self, pick: impl FnOnce(i32) -> i32) {
        self.clock = pick(CROW_FRAMES as i32 - 1).unsigned_abs() * u32::from(self.span);
    }

    /// Sets the speeds from pixels a second, to the nearest.
    pub(super) fn fly_at(&mut self, velocity: Vec2) {
        let per_tick = |speed: f32| {
            (speed * (TICK_MILLIS as i32 * PIXEL) as f32 / 1000.0 + 0.5_f32.copysign(speed)) as i16
        };
        (self.vx, self.vy) = (per_tick(velocity.x), per_tick(2.0 * velocity.y));
    }

    /// One tick's motion in a world of that fixed-point width.
    #[inline]
    pub(super) fn advance(&mut self, width: i32) {
        let haste = match self.kind {
            Kind::Plane | Kind::Crow(_) => {
                u32::from(self.vx.unsigned_abs()) * TICK_MILLIS / PIXEL as u32
            }
            _ => 0,
        };
        self.clock = self.clock.wrapping_add(TICK_MILLIS + haste);
        if self.kind == Kind::Carcass {
            self.y += self.clock as i32 * PIXEL / 32;
            return;
        }
        self.y = (self.y + i32::from(self.vy) / 2).clamp(CEILING * PIXEL, GROUND * PIXEL);
        self.x += i32::from(self.vx);
        if self.x.cast_unsigned() >= width.cast_unsigned() {
            self.x = self.x.rem_euclid(width);
        }
    }

    pub(super) fn exploded(self) -> Self {
        let span = EXPLOSION_FRAMES as u16 * EXPLOSION_FRAME_MILLIS;
        Self { kind: Kind::Explosion, clock: 0, span, ..self }
    }

    /// What is left of it at the end of a tick: itself, what it turns into, or nothing.
    pub(super) fn survivor(self) -> Option<Self> {
        let is_over = self.clock >= self.span.into();
        match self.kind {
            Kind::Explosion if is_over => {
                Some(Self { kind: Kind::Carcass, vx: 0, clock: 0, span: CARCASS_MILLIS, ..self })
            }
            Kind::Carcass if is_over || self.y >= VIEW_HEIGHT as i32 * PIXEL => None,
            Kind::Bullet if is_over => None,
            _ => Some(self),
        }
    }
}

/// 0, 1, 2, 3, 2, 1, 0, 1, …
fn back_and_forth(step: u32, frames: u32) -> u32 {
    let last = frames - 1;
    last - (step % (2 * last)).abs_diff(last)
}
