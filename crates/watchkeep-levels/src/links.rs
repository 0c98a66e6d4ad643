//! A level's stairs, ladders and teleporters.

use std::ops::RangeInclusive;

use watchkeep::Grid;

use crate::level::{EditError, Level};
use crate::location::Location;
use crate::props::Prop;

/// Stairs, a ladder or a teleporter: a way between two cells on any floors.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelLink {
    /// One end.
    pub from: Location,
    /// The other end.
    pub to: Location,
    /// Whether it leads only from `from` to `to`.
    pub is_one_way: bool,
    /// What it costs a path, among [`LevelLink::COSTS`]. A step on plain floor costs 1.
    pub cost: u8,
    /// A word such as `ladder`, by which a behaviour says whether it may take the link. No sound
    /// passes a `teleporter`.
    pub kind: Option<String>,
    /// The number of the key that it needs, among [`Prop::KEYS`].
    pub key: Option<u8>,
}

impl LevelLink {
    /// The costs that a link may have.
    pub const COSTS: RangeInclusive<u8> = 1..=Grid::MAX_COST;
    pub(crate) const MAX_KIND_BYTES: usize = 64;

    /// A link that leads both ways, costs 1, and has no kind or key.
    pub const fn new(from: Location, to: Location) -> Self {
        Self { from, to, is_one_way: false, cost: 1, kind: None, key: None }
    }

    pub(crate) fn is_a_kind(text: &str) -> bool {
        (1..=Self::MAX_KIND_BYTES).contains(&text.len()) && !text.contains(char::is_control)
    }

    /// `from` and `to`.
    pub fn ends(&self) -> [Location; 2] {
        [self.from, self.to]
    }

    /// Where it leads from that location, if it can be entered there.
    pub fn exit_from(&self, entry: Location) -> Option<Location> {
        self.crossings().find(|&(from, _)| from == entry).map(|(_, exit)| exit)
    }

    /// Each entry with its exit: one, or two if the link leads both ways.
    pub fn crossings(&self) -> impl Iterator<Item = (Location, Location)> + use<> {
        let back = (!self.is_one_way).then_some((self.to, self.from));
        [(self.from, self.to)].into_iter().chain(back)
    }
}

impl Level {
    /// The most links that a level may have.
    pub const MAX_LINKS: usize = Grid::MAX_LINKS;

    /// Every link, in the order in which they were added.
    pub fn links(&self) -> &[LevelLink] {
        &self.links
    }

    /// The link that the player takes from that location, and its exit. Of several it is the first.
    pub fn link_from(&self, entry: Location) -> Option<(&LevelLink, Location)> {
        self.links.iter().find_map(|link| Some((link, link.exit_from(entry)?)))
    }

    /// Adds a link.
    ///
    /// # Errors
    /// An end is in a wall, outside its floor or on a missing floor, both ends are one cell, its
    /// cost, kind or key is not allowed, or there are too many links.
    pub fn add_link(&mut self, link: LevelLink) -> Result<(), EditError> {
        self.require_linkable(&link)?;
        if self.links.len() == Self::MAX_LINKS {
            return Err(EditError::TooManyLinks);
        }
        self.links.push(link);
        Ok(())
    }

    /// Removes the link at that index of [`Level::links`], and gives it back.
    pub fn remove_link(&mut self, index: usize) -> Option<LevelLink> {
        (index < self.links.len()).then(|| self.links.remove(index))
    }

    fn require_linkable(&self, link: &LevelLink) -> Result<(), EditError> {
        link.ends().into_iter().try_for_each(|end| self.require_link_end(end))?;
        match link {
            _ if link.from == link.to => Err(EditError::LinkToItself),
            _ if !LevelLink::COSTS.contains(&link.cost) => Err(EditError::LinkCost),
            LevelLink { kind: Some(kind), .. } if !LevelLink::is_a_kind(kind) => {
                Err(EditError::LinkKind)
            }
            LevelLink { key: Some(key), .. } if !Prop::KEYS.contains(key) => Err(EditError::Key),
            _ => Ok(()),
        }
    }

    pub(crate) fn require_link_end(&self, end: Location) -> Result<(), EditError> {
        let grid = self.floor(end.floor)?.grid();
        if !grid.contains(end.cell) {
            return Err(EditError::LinkOutside { end, width: grid.width(), height: grid.height() });
        }
        if grid.is_wall(end.cell) { Err(EditError::LinkInWall(end)) } else { Ok(()) }
    }
}
