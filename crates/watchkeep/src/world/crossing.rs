//! An agent's use of one link.
//!
//! Its locomotion knows nothing of links. A path that takes one is cut there, and the link's entrance
//! stands in for the agent's destination. When the host has carried it across, it searches again.

use super::agent_state::AgentState;
use super::locomotion::Locomotion;
use crate::behavior::Goal;
use crate::checksum::Checksum;
use crate::format::Field;
use crate::grid::Permits;
use crate::id::LinkId;
use crate::math::{Cell, ONE, Point};
use crate::motion::{Crossing, Destination, Progress};
use crate::nav::Path;
use crate::search::SearchPlan;
use crate::space::Space;

/// A body that stands still for this long on the exit's side of a link has come out.
const REST_MICROS: u32 = 500_000;

impl AgentState {
    #[inline]
    pub fn crossing(&self) -> Option<&Crossing> {
        self.mind.navigation.as_ref()?.crossing.as_deref()
    }

    pub fn crossing_mut(&mut self) -> Option<&mut Crossing> {
        self.mind.navigation.as_mut()?.crossing.as_deref_mut()
    }

    pub fn end_crossing_if(&mut self, is_over: impl FnOnce(&Crossing) -> bool) {
        if let Some(navigation) = &mut self.mind.navigation {
            navigation.crossing.take_if(|crossing| is_over(crossing));
        }
    }

    pub fn permits(&self, space: &Space) -> Permits {
        let keys = self.mind.keys();
        match space.link_edges() {
            Some(edges) => edges.permits(keys, self.program().links.as_deref()),
            None => Permits { keys, barred_kinds: 0 },
        }
    }

    /// The centre of its body when its top left is on that cell.
    pub fn center_at(&self, anchor: Cell) -> Point {
        let half = self.size() * ONE / 2;
        Point { x: anchor.x * ONE + half, y: anchor.y * ONE + half }
    }

    /// Where its locomotion is to go.
    pub fn next_destination(&mut self, space: &Space) -> Option<Destination> {
        let wanted = self.mind.exact_destination();
        let Some(crossing) = self.crossing() else { return wanted };
        if crossing.is_carried() {
            return None;
        } else if crossing.chosen_for == wanted.map(|it| (it.point.cell(), self.map_hash(space)))
            && wanted.is_some()
        {
            return Some(Destination { point: self.center_at(crossing.entrance), is_exact: false });
        }
        self.crossing_mut().into_iter().for_each(|crossing| crossing.chosen_for = None);
        self.end_crossing_if(|_| wanted.is_none());
        wanted
    }

    /// What its mind is told of its locomotion's progress.
    pub fn progress_for_mind(&self, progress: Progress) -> Progress {
        let Some(&Crossing { chosen_for: Some((destination, _)), stuck, .. }) = self.crossing()
        else {
            return progress;
        };
        let stuck = stuck.or(progress.stuck);
        Progress { destination: Some(destination), has_arrived: false, stuck, ..progress }
    }

    /// Call this with each path that has been found for it on that map. If the path takes a link, the
    /// agent heads for its entrance.
    pub fn head_for_link(&mut self, path: &Path, space: &Space) {
        let Some(&(index, link)) = path.links.first() else {
            // A path to the link's entrance must not cancel the crossing.
            self.end_crossing_if(|it| it.chosen_for.is_none());
            return;
        };
        let (entrance, wanted) = (path.cells[index], self.mind.ordered_destination());
        let Some(destination) = wanted else { return };
        self.choose_link(link, [entrance, path.cells[index + 1]], destination, space);
        let point = self.center_at(entrance);
        match &mut self.locomotion {
            Locomotion::Direct => {}
            Locomotion::Path(follower) => follower.stop_short(entrance),
            Locomotion::Body(walker) => walker.stop_short(entrance),
            Locomotion::Free(steerer) => steerer.stop_short(point),
        }
    }

    /// Cuts a hunter's path at its first link, and makes that the agent's way to the path's end.
    pub fn plan_up_to_link(
        &mut self,
        SearchPlan { mut path, link, .. }: SearchPlan,
        space: &Space,
    ) -> Vec<Cell> {
        let Some(((index, id), grid)) = link.zip(space.terrain()) else {
            self.end_crossing_if(|it| {
                !it.is_carried() && path.first() == it.chosen_for.map(|it| it.0).as_ref()
            });
            return path;
        };
        let (mover, edges) = (
            self.traveler(space).mover(),
            grid.link_edges().into_iter().flat_map(|it| it.forward.iter()),
        );
        let gap = |cell: Cell| cell.manhattan(path[index]);
        let edge = edges.filter(|edge| edge.id == id).min_by_key(|edge| gap(edge.to));
        let ends = edge.and_then(|edge| {
            Some([mover.place_covering(grid, edge.from)?, mover.place_covering(grid, edge.to)?])
        });
        let is_hunting = self.mind.goal() == Goal::Hunt && self.mind.order().is_none();
        let Some(ends) = ends.filter(|_| is_hunting && !self.is_carried()) else {
            return Vec::new();
        };
        self.choose_link(id, ends, path[0], space);
        path.drain(..=index);
        path.splice(..path.len().min(1), [self.center_at(ends[0]).cell()]);
        path
    }

    pub fn is_carried(&self) -> bool {
        self.carried_to().is_some()
    }

    /// The exit to which the host is carrying it.
    pub fn carried_to(&self) -> Option<Point> {
        Some(self.crossing()?.carried?.0)
    }

    /// Ends its crossing if the host has put it down at the exit, or has left it on that side.
    pub fn check_exit(&mut self, position: Point, space: &Space) {
        let Some(&Crossing { entrance, carried: Some((exit, last)), waited_micros, .. }) =
            self.crossing()
        else {
            return;
        };
        let squared = |point| space.offset(position, point).map_or(u64::MAX, Point::length_squared);
        let tile = u64::from(space.subdivision()) * ONE as u64;
        let is_at_rest = position == last && waited_micros >= REST_MICROS;
        let is_on_floor = space.terrain().is_some_and(|grid| !grid.is_wall(position.cell()));
        let is_out = is_on_floor && (is_at_rest || squared(exit) < tile * tile);
        if is_out && squared(exit) < squared(self.center_at(entrance)) {
            self.end_crossing_if(|_| true);
        }
    }

    fn choose_link(
        &mut self,
        link: LinkId,
        [entrance, exit]: [Cell; 2],
        destination: Cell,
        space: &Space,
    ) {
        let same = self.crossing().filter(|it| (it.link, it.entrance) == (link, entrance));
        let (chosen_for, waited_micros) =
            (Some((destination, self.map_hash(space))), same.map_or(0, |it| it.waited_micros));
        let crossing = Crossing {
            link,
            entrance,
            exit,
            chosen_for,
            waited_micros,
            carried: None,
            stuck: None,
        };
        if let Some(navigation) = &mut self.mind.navigation {
            navigation.crossing = Some(Box::new(crossing));
        }
    }

    /// All that its choice of a link depends on, besides its destination.
    fn map_hash(&self, space: &Space) -> u64 {
        let (sum, permits) = (&mut Checksum::default(), self.permits(space));
        (space.layout(), (permits.keys, permits.barred_kinds)).digest(sum);
        sum.finish()
    }
}
