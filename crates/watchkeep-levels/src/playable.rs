//! What makes a level unplayable.

use std::collections::{BTreeMap, BTreeSet};

use watchkeep::{Cell, Grid, World};

use crate::diagnostic::Severity;
use crate::level::Level;
use crate::props::Prop;
use crate::tile::Marker;

/// Something that stops a level from being played, or is probably a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// An error makes the level unplayable.
    pub severity: Severity,
    /// The cell that it concerns, unless it is the whole level.
    pub cell: Option<Cell>,
    /// The cause, and what to do.
    pub message: String,
}

impl Level {
    /// Everything that stands between this level and a game, errors first.
    ///
    /// A playable level has a start, a gem and, if there is a sentry, an alarm that every sentry
    /// can reach, as he can his stops. Guards in squads need no alarm, since they catch the player,
    /// and nor do cameras. A gem that cannot be reached is only a warning.
    pub fn problems(&self) -> Vec<Problem> {
        self.problems_given(&[])
    }

    /// `causes` says why some markers are missing, where that is known.
    pub(crate) fn problems_given(&self, causes: &[(Marker, String)]) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut error = |cell, message: String| {
            problems.push(Problem { severity: Severity::Error, cell, message });
        };
        for (marker, usual) in [
            (Marker::Start, "the player has no start; place one (P)"),
            (Marker::Gem, "there is no gem; place one (G)"),
        ] {
            if self.cells_of(marker).next().is_none() {
                let known = causes.iter().find(|(lost, _)| *lost == marker);
                error(None, known.map_or(usual, |(_, cause)| cause).into());
            }
        }
        let alarms: Vec<_> = self.alarms().collect();
        for (&post, orders) in &self.orders {
            for stop in orders.route.iter().filter(|stop| !self.grid().can_reach(post, stop.cell)) {
                let cause = format!("the sentry at {post} cannot reach his stop at {}", stop.cell);
                error(Some(stop.cell), format!("{cause}; open a way or remove the stop"));
            }
        }
        let mut runners = self.sentries().filter(|&post| !self.has_camera_at(post));
        if let Some(alarm) = alarms.first() {
            let which = if alarms.len() == 1 {
                format!("the alarm at {alarm}")
            } else {
                "any alarm".into()
            };
            let is_cut_off =
                |&post: &Cell| !alarms.iter().any(|&alarm| self.grid().can_reach(post, alarm));
            for post in runners.filter(is_cut_off) {
                let cause = format!("the sentry at {post} cannot reach {which}");
                error(Some(post), format!("{cause}; open a way or move one of them"));
            }
        } else if let Some(post) = runners.find(|&post| self.squad_of(post).is_none()) {
            error(Some(post), "there is a sentry but no alarm; place one (A)".into());
        }
        let mut sizes = BTreeMap::new();
        for (post, squad) in self.sentries().filter_map(|post| Some((post, self.squad_of(post)?))) {
            let size = sizes.entry(squad).or_insert(0);
            *size += 1;
            if *size == World::MAX_SQUAD + 1 {
                let cause = format!("squad {squad} has more than {} guards", World::MAX_SQUAD);
                error(Some(post), format!("{cause}; move some to another"));
            }
        }
        if let (Some(start), Some(gem)) = (self.start(), self.gem())
            && !self.can_walk_with_keys(start, gem)
        {
            let advice = if self.grid().can_reach(start, gem) {
                "he cannot get the key to a door on the way"
            } else {
                "open a way to it"
            };
            let message = format!("the player cannot reach the gem at {gem}; {advice}");
            problems.push(Problem { severity: Severity::Warning, cell: Some(gem), message });
        }
        problems
    }

    /// Whether the player can get there, picking up keys as he finds them.
    fn can_walk_with_keys(&self, start: Cell, goal: Cell) -> bool {
        let (mut keys, mut locked) = (
            BTreeSet::new(),
            self.props().filter(|(_, prop)| matches!(prop, Prop::LockedDoor(_))).peekable(),
        );
        if locked.peek().is_none() {
            return self.grid().can_reach(start, goal);
        }
        let locked: BTreeMap<_, _> = locked.collect();
        loop {
            let is_barred = |cell| {
                cell != start
                    && matches!(locked.get(&cell), Some(Prop::LockedDoor(key)) if !keys.contains(key))
            };
            let (width, height) = (self.grid().width(), self.grid().height());
            let Ok(open) = Grid::from_walls(width, height, |cell| {
                self.grid().is_wall(cell) || is_barred(cell)
            }) else {
                return false;
            };
            let known = keys.len();
            for (cell, prop) in self.props() {
                if let Prop::Key(key) = prop
                    && open.can_reach(start, cell)
                {
                    keys.insert(key);
                }
            }
            if keys.len() == known {
                return open.can_reach(start, goal);
            }
        }
    }
}
