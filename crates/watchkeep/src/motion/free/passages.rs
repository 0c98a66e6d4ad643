//! Taking turns at doors and in corridors.
//!
//! A *passage* is a chain of cells in which two bodies cannot pass. One side has it at a time. Once
//! somebody on the other side has waited long enough, nobody else is let in until it is empty.

use super::neighbors::{Activity, Disc, Neighbor};
use super::{BodyMap, Member};
use crate::format::record;
use crate::math::{Cell, ONE, UNIT};

/// A body asks for a passage that is this many steps ahead, and waits this many steps before it.
const ASK_STEPS: usize = 5;
const WAIT_STEPS: u32 = 3;
/// A longer chain of cells is left to `yielding`.
const MAX_LENGTH: u32 = 256;
/// How long one side keeps a passage while the other waits: this, and the second for each cell.
const TURN_MICROS: u32 = 5_000_000;
const TURN_MICROS_PER_CELL: u32 = 500_000;
/// A body that has waited this much longer than a turn goes in anyway.
const MAX_WAIT_MICROS: u32 = 20_000_000;
/// Those who wait keep this gap, so that those who come out can walk between them.
const QUEUE_GAP: i32 = ONE * 3 / 2;
/// Thinner bodies can pass each other in a passage.
const LEAST_RADIUS: u32 = super::CELL / 4;

record! {
    /// The passage that a body is in or comes to next.
    #[derive(Clone, Copy, Debug)]
    pub(super) struct Passage {
        /// The cells just outside it at which the body comes in and goes out, or else its own end.
        ends: (Cell, Cell) = 1,
        length: u32 = 2,
        /// The steps until the body is in it, and until it is out again.
        steps_to_enter: u8 = 3,
        pub steps_to_leave: u32 = 4,
        pub is_granted: bool = 5,
        /// How long the other side has kept it waiting.
        waited_micros: u32 = 6,
    }
}

impl Passage {
    fn turn_micros(&self) -> u32 {
        TURN_MICROS + TURN_MICROS_PER_CELL * self.length.min(MAX_LENGTH)
    }
}

fn is_narrow(map: &BodyMap<'_>, cell: Cell) -> bool {
    !map.is_open(cell) && map.exits(cell).count() <= 2
}

/// Walks from `from` through `to` along a chain of narrow cells. Returns the first cell that is not
/// narrow or else the dead end, and the number of narrow cells before it.
fn end_of_chain(map: &BodyMap<'_>, mut from: Cell, mut to: Cell) -> Option<(Cell, u32)> {
    for steps in 0..MAX_LENGTH {
        match map.exits(to).find(|&next| next != from).filter(|_| is_narrow(map, to)) {
            Some(next) => (from, to) = (to, next),
            None => return Some((to, steps)),
        }
    }
    None
}

impl Member {
    /// Call this when its cell or its path may have changed.
    pub(super) fn find_passage(&mut self, map: &BodyMap<'_>) {
        let (steerer, old) = (&*self.steerer, self.steerer.passage);
        let (at, cells) = (steerer.corridor.at, &steerer.corridor.cells);
        // The body keeps a passage while it stands in its mouth.
        let is_leaving =
            old.is_some_and(|it| it.is_granted && it.ends.1 == at && !cells.is_empty());
        if is_leaving {
            return;
        }
        let upcoming = || std::iter::once(at).chain(cells.iter().rev().copied());
        let takes_turns = map.size as usize <= map.tiles(1)
            && map.radius > LEAST_RADIUS * map.size as u32
            && !cells.is_empty()
            && map.fits(at);
        let first = upcoming()
            .take(if takes_turns { map.tiles(ASK_STEPS) + 1 } else { 0 })
            .position(|cell| is_narrow(map, cell));
        let passage = first.and_then(|steps| {
            let inside = upcoming().nth(steps)?;
            let (behind, ahead) =
                match steps.checked_sub(1).and_then(|before| upcoming().nth(before)) {
                    Some(before) => (Some(before), map.exits(inside).find(|&it| it != before)),
                    None => (
                        map.exits(inside).find(|it| Some(it) != cells.last()),
                        cells.last().copied(),
                    ),
                };
            let end = |next: Option<Cell>| {
                next.map_or(Some((inside, 0)), |next| end_of_chain(map, inside, next))
            };
            let ((entry, passed), (exit, left)) = (end(behind)?, end(ahead)?);
            let same = old.filter(|old| old.ends == (entry, exit));
            Some(Passage {
                ends: (entry, exit),
                length: (passed + 1 + left) / self.body.subdivision,
                steps_to_enter: steps as u8,
                steps_to_leave: steps as u32 + 1 + left,
                // Only on open floor is there room to wait.
                is_granted: steps == 0
                    || same.is_some_and(|it| it.is_granted && it.steps_to_enter > 0)
                    || !map.is_open(at),
                waited_micros: same.map_or(0, |it| it.waited_micros),
            })
        });
        self.steerer.passage = passage;
    }
}

/// A passage by its two ends in order, the side from which a body comes, and that body.
pub(super) type Request = ((Cell, Cell), bool, usize);

/// Grants the passages, and marks the bodies that must wait.
pub(super) fn take_turns(
    members: &mut [Member],
    discs: &mut [Disc],
    requests: &mut Vec<Request>,
    micros: u32,
) {
    requests.clear();
    for (who, member) in members
        .iter()
        .enumerate()
        .filter(|&(who, it)| it.is_involved && discs[who].activity == Activity::Moving)
    {
        let ends =
            member.steerer.passage.filter(|_| member.steerer.aside.is_none()).map(|it| it.ends);
        requests.extend(
            ends.map(|(entry, exit)| ((entry.min(exit), entry.max(exit)), entry < exit, who)),
        );
    }
    requests.sort_unstable();
    for rivals in requests.chunk_by(|a, b| a.0 == b.0) {
        let (mut holds, mut claim) = ([false; 2], [None; 2]);
        for &(_, side, who) in rivals {
            let Some(passage) = members[who].steerer.passage else { continue };
            holds[usize::from(side)] |= passage.is_granted;
            let own = (!passage.is_granted)
                .then_some((passage.waited_micros, u8::MAX - passage.steps_to_enter));
            claim[usize::from(side)] = claim[usize::from(side)].max(own);
        }
        if holds == [false; 2] {
            holds[usize::from(claim[1] > claim[0])] = true;
        }
        for &(_, side, who) in rivals {
            let Some(passage) = members[who].steerer.passage.as_mut().filter(|it| !it.is_granted)
            else {
                continue;
            };
            let (own, other) = (usize::from(side), usize::from(!side));
            let is_overdue =
                claim[other].is_some_and(|(waited, _)| waited >= passage.turn_micros());
            passage.waited_micros =
                passage.waited_micros.saturating_add(if holds[other] { micros } else { 0 });
            passage.is_granted = (!holds[other] && (!is_overdue || claim[own] > claim[other]))
                || passage.waited_micros >= passage.turn_micros() + MAX_WAIT_MICROS;
            if passage.is_granted {
                passage.waited_micros = 0;
            } else if u32::from(passage.steps_to_enter) <= WAIT_STEPS * discs[who].subdivision {
                discs[who].activity = Activity::Waiting;
            }
        }
    }
    for (member, disc) in members.iter().zip(discs).filter(|it| it.0.is_involved) {
        let is_granted = member.steerer.passage.is_some_and(|it| it.is_granted);
        if member.steerer.is_queuing && !is_granted && disc.activity == Activity::Moving {
            disc.activity = Activity::Waiting;
        }
    }
}

/// Whether a body has come up behind one who waits to go the same way, and who is nearer the front.
pub(super) fn is_queuing(
    member: &Member,
    own: &Disc,
    discs: &[Disc],
    neighbors: &[Neighbor],
) -> bool {
    let slack = if member.steerer.is_queuing { ONE / 4 } else { 0 };
    member.steerer.aside.is_none()
        && neighbors.iter().any(|neighbor| {
            let other = &discs[neighbor.index];
            other.activity == Activity::Waiting
                && neighbor.gap < (QUEUE_GAP + slack) * own.subdivision as i32
                && own.preferred.dot(other.preferred) > own.preferred.cross(other.preferred).abs()
                && (own.preferred.unit() + other.preferred.unit()).dot(neighbor.direction)
                    > i64::from(UNIT).pow(2) * 3 / 4
        })
}
