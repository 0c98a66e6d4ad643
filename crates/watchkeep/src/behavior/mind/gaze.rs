//! Where an agent looks.

use super::Mind;
use super::claims::Answer;
use super::navigation::Goal;
use crate::format::variants;
use crate::grid::Floors;
use crate::math::Point;

/// How long it looks in each direction when it looks around.
pub(super) const GLANCE_MICROS: u32 = 800_000;

/// Where an agent with a body looks while it stands. This outlasts the rule that set it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Ahead,
    Lead,
    Around,
    /// This and the next also hold while it walks.
    Target,
    Leader,
}

variants!(Look { Ahead = 0, Lead = 1, Around = 2, Target = 3, Leader = 4 } default Ahead);

impl Mind {
    pub fn look(&mut self, look: Look) {
        if let Some(navigation) = self.navigation.as_mut().filter(|it| it.look != look) {
            (navigation.look, navigation.look_micros) = (look, 0);
        }
        self.controllers.iter_mut().for_each(|it| it.steering.aim = None);
    }

    /// The direction that it keeps facing while it walks.
    #[inline]
    pub fn watched(&self, position: Point, floors: &Floors) -> Option<Point> {
        let navigation = self.navigation.as_ref()?;
        let point = match navigation.look {
            Look::Target => self.chosen().map(|chosen| chosen.position),
            Look::Leader => navigation.leader_at,
            Look::Ahead | Look::Lead | Look::Around => None,
        }?;
        floors.are_same(position, point).then(|| point - position)
    }

    /// The direction that it wants to face while it stands. `heading` is that of its last step.
    pub fn gaze(
        &self,
        position: Point,
        heading: Point,
        is_exact: bool,
        floors: &Floors,
    ) -> Option<Point> {
        let navigation = self.navigation.as_ref()?;
        let turned = |quarters| (0..quarters).fold(heading, |way, _| way.turned_right());
        let at_spot = || match navigation.claim.as_ref()?.answer {
            Answer::Spot(_, _, seat) if self.has_arrived(position.cell()) => seat.facing,
            _ => None,
        };
        let opening = navigation.opening.as_ref().map(|it| it.watched - position);
        opening.or_else(at_spot).or_else(|| self.aim()).or_else(|| match navigation.look {
            // A target behind glass leaves no lead, and is still worth watching.
            Look::Lead => (self.top_lead().or(self.memory()?.latest_sighting())).filter(|lead| floors.are_same(position, lead.point())).map(
                |lead| if is_exact { lead.point() } else { Point::center_of(lead.cell) } - position,
            ),
            Look::Target | Look::Leader => self.watched(position, floors),
            Look::Around => Some(turned(navigation.look_micros / GLANCE_MICROS)),
            Look::Ahead if navigation.goal == Goal::Route && self.has_arrived(position.cell()) => {
                let glance = navigation.patrol.paused_micros / GLANCE_MICROS % 4;
                let quarters = [0, 3, 0, 1][glance as usize];
                navigation.patrol.stop().facing.or_else(|| Some(turned(quarters)))
            }
            Look::Ahead => None,
        })
    }
}
