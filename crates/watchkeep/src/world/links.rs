//! The host's calls about links.

use super::{Agent, World};
use crate::error::Error;
use crate::grid::{FloorId, Grid, Link};
use crate::id::LinkId;

impl World {
    /// Joins two cells, on one floor or on two. Paths, sound and hunts follow it from the next tick on.
    ///
    /// An agent walks to one end, and [`Event::LinkEntered`](crate::Event::LinkEntered) then asks you to
    /// carry its body to the other.
    ///
    /// # Errors
    /// [`Error::NoGrid`], and those of [`Grid::add_link`].
    #[doc(alias("stairs", "ladder", "teleporter", "off-mesh connection"))]
    pub fn add_link(&mut self, link: Link) -> Result<LinkId, Error> {
        let upstairs = self.selected_floor.filter(|&floor| floor != FloorId::GROUND);
        let floors = link.floors.or(upstairs.map(|floor| (floor, floor)));
        let placed = Link { floors, ..link.clone() };
        self.state.space.terrain().ok_or(Error::NoGrid)?.check_link(&placed)?;
        let id = self.edit_link(None, |grid| grid.add_link(placed))?;
        self.recorder.add_link(&link);
        Ok(id)
    }

    /// Opens or shuts a link. An agent that is on it already still comes out at its end.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn set_link_open(&mut self, id: LinkId, is_open: bool) -> Result<(), Error> {
        if self.link(id).ok_or(Error::StaleId)?.is_open() != is_open {
            self.edit_link(Some(id), |grid| grid.set_link_open(id, is_open).map(|()| id))?;
            self.recorder.set_link_open(&id, &is_open);
        }
        Ok(())
    }

    /// Removes a link.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn remove_link(&mut self, id: LinkId) -> Result<(), Error> {
        self.link(id).ok_or(Error::StaleId)?;
        self.edit_link(Some(id), |grid| grid.remove_link(id).map(|()| id))?;
        self.recorder.remove_link(&id);
        Ok(())
    }

    /// The link with that id, unless it has been removed.
    pub fn link(&self, id: LinkId) -> Option<&Link> {
        self.state.space.terrain()?.link(id)
    }

    /// The links of all floors, in the order of their ids.
    pub fn links(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.state.space.terrain().into_iter().flat_map(Grid::links)
    }

    fn edit_link(
        &mut self,
        old: Option<LinkId>,
        edit: impl FnOnce(&mut Grid) -> Result<LinkId, Error>,
    ) -> Result<LinkId, Error> {
        let id = self.state.space.edit_link(edit, old)?;
        self.queue_repair(true);
        Ok(id)
    }
}

impl Agent<'_> {
    /// The link that it has [entered](crate::Event::LinkEntered), until you have carried it across.
    pub fn link(self) -> Option<LinkId> {
        self.data.crossing().filter(|it| it.is_carried()).map(|it| it.link)
    }
}
