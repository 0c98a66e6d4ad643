//! The ways in which an agent can move.

use crate::behavior::{Navigation, Program};
use crate::checksum::Checksum;
use crate::door::Keys;
use crate::error::Error;
use crate::format::{Fields, Record, Tags, Writer};
use crate::math::{Cell, Point};
use crate::motion::{BodyMap, Destination, PathFollower, PathRequest, Steerer, StuckCause, Walker};
use crate::space::Space;

const STEERER_TAG: u8 = 92;

#[derive(Debug)]
pub(super) enum Locomotion {
    /// It keeps a velocity or, without a grid, heads straight for its destination.
    Direct,
    /// It follows a path on the grid, and passes through other agents.
    Path(Box<PathFollower>),
    /// It follows a path with a body, in steps from cell to cell, and keeps apart from other bodies.
    Body(Box<Walker>),
    /// It steers a body at any angle. With free movement, a `Body` becomes this in its first tick,
    /// which also serves for one from a save of the first release.
    Free(Box<Steerer>),
}

impl Locomotion {
    /// `is_sent` says whether the host has sent the agent somewhere.
    pub fn new(program: &Program, has_grid: bool, is_sent: bool, at: Cell, facing: Point) -> Self {
        match program.body {
            _ if !(has_grid && (is_sent || program.parts(has_grid).navigation)) => Self::Direct,
            None => Self::Path(Box::new(PathFollower::standing_at(at))),
            Some(_) => Self::Body(Box::new(Walker::new(at, facing))),
        }
    }

    pub fn follows_paths(&self) -> bool {
        !matches!(self, Self::Direct)
    }

    pub fn has_body(&self) -> bool {
        matches!(self, Self::Body(_) | Self::Free(_))
    }

    pub fn stuck(&self) -> Option<StuckCause> {
        match self {
            Self::Direct | Self::Path(_) => None,
            Self::Body(walker) => walker.stuck,
            Self::Free(steerer) => steerer.stuck(),
        }
    }

    #[inline]
    pub fn walker(&self) -> Option<&Walker> {
        if let Self::Body(walker) = self { Some(walker) } else { None }
    }

    /// It has one while it waits in the queue for paths.
    pub fn request(&self) -> Option<PathRequest> {
        match self {
            Self::Direct | Self::Body(_) => None,
            Self::Path(follower) => follower.request,
            Self::Free(steerer) => steerer.request,
        }
    }

    pub fn request_mut(&mut self) -> Option<&mut PathRequest> {
        match self {
            Self::Direct | Self::Body(_) => None,
            Self::Path(follower) => follower.request.as_mut(),
            Self::Free(steerer) => steerer.request.as_mut(),
        }
    }

    /// Where it is and where it wants to go, if it can wait in that queue.
    pub fn ends(&self) -> Option<[Cell; 2]> {
        match self {
            Self::Direct | Self::Body(_) => None,
            Self::Path(follower) => follower.ends(),
            Self::Free(steerer) => steerer.ends(),
        }
    }

    /// Returns whether it needs a new path. One that `is_queued` keeps to its old one while it waits.
    pub fn set_destination(
        &mut self,
        destination: Option<Destination>,
        here: Cell,
        (space, keys, map): (&Space, Keys, Option<&BodyMap<'_>>),
        is_queued: bool,
    ) -> bool {
        let cell = destination.map(|it| it.point.cell());
        match self {
            Self::Direct => false,
            Self::Path(follower) => follower.set_destination(cell, here, (space, keys), is_queued),
            Self::Body(walker) => walker.set_destination(cell, space, keys),
            Self::Free(steerer) => map.is_some_and(|map| steerer.set_destination(destination, map)),
        }
    }

    /// Answers its request: no path leads there.
    pub fn give_up_path(&mut self) {
        match self {
            Self::Direct | Self::Body(_) => {}
            Self::Path(follower) => follower.give_up_path(),
            Self::Free(steerer) => steerer.give_up_path(),
        }
    }

    /// The rest of its path, with the next cell last.
    #[inline]
    pub fn cells_left(&self) -> &[Cell] {
        match self {
            Self::Direct => &[],
            Self::Path(follower) => follower.cells_left(),
            Self::Body(walker) => walker.cells_left(),
            Self::Free(steerer) => steerer.cells_left(),
        }
    }
}

impl Clone for Locomotion {
    fn clone(&self) -> Self {
        match self {
            Self::Direct => Self::Direct,
            Self::Path(follower) => Self::Path(follower.clone()),
            Self::Body(walker) => Self::Body(walker.clone()),
            Self::Free(steerer) => Self::Free(steerer.clone()),
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Path(own), Self::Path(source)) => own.clone_from(source),
            (Self::Body(own), Self::Body(source)) => own.clone_from(source),
            (Self::Free(own), Self::Free(source)) => own.clone_from(source),
            (own, _) => *own = source.clone(),
        }
    }
}

/// The variant is not saved, because the behaviour and any order decide it.
impl Record for Locomotion {
    const TAGS: Tags = PathFollower::TAGS.and(Walker::TAGS).and(Tags::one(STEERER_TAG));

    #[inline]
    fn digest_fields(&self, sum: &mut Checksum) {
        match self {
            Self::Direct => {}
            Self::Path(follower) => follower.digest_fields(sum),
            Self::Body(walker) => walker.digest_fields(sum),
            Self::Free(steerer) => sum.field(STEERER_TAG, steerer),
        }
    }

    fn save_fields(&self, writer: &mut Writer) {
        match self {
            Self::Direct => {}
            Self::Path(follower) => follower.save_fields(writer),
            Self::Body(walker) => walker.save_fields(writer),
            Self::Free(steerer) => writer.field(STEERER_TAG, steerer),
        }
    }

    fn load_fields(fields: &mut Fields<'_, '_>) -> Result<Self, Error> {
        let (program, has_grid) = (fields.reader.behavior()?.program(), fields.reader.has_grid);
        let mut loaded = Self::new(
            program,
            has_grid,
            fields.has(Navigation::ORDER_TAG),
            Cell::default(),
            Point::ZERO,
        );
        match &mut loaded {
            Self::Direct => {}
            Self::Path(follower) => **follower = Record::load_fields(fields)?,
            Self::Body(_) | Self::Free(_) if fields.has(STEERER_TAG) => {
                return fields.get(STEERER_TAG).map(Self::Free);
            }
            Self::Free(_) => {}
            Self::Body(walker) => **walker = Record::load_fields(fields)?,
        }
        Ok(loaded)
    }
}
