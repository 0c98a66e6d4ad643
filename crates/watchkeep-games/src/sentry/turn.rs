//! The rules of one turn. Every front end plays through [`Game::play`].

use watchkeep::{Agent, Cell, DoorState, Error, Event, Noise};
use watchkeep_levels::Location;

use super::floors::{location, set_door};
use super::game::OWN_IDS;
use super::{Deed, Game, Mood, Move, Outcome, Refusal, Stealth, Stir};

/// What a turn gives a front end to show and sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub deed: Option<Deed>,
    /// The gravest mood that any sentry entered.
    pub roused: Option<Mood>,
    pub stir: Option<Stir>,
}

impl Turn {
    pub fn creak(self) -> Option<Cell> {
        if let Some(Deed::Creak(cell)) = self.deed { Some(cell) } else { None }
    }
}

impl Game {
    /// Plays one turn, unless the game is over.
    pub fn play(&mut self, action: Move) -> Option<Turn> {
        if self.outcome != Outcome::Playing {
            return None;
        }
        self.turns += 1;

        let deed = self.act(action);
        let (player, id) = (self.thief.at, self.player_id);
        let center = self.world.cell_center(player.cell);
        let floor = self.world.on_floor(player.floor_id());
        floor.and_then(|mut world| world.set_target_position(id, center)).expect(OWN_IDS);
        if player == self.gem {
            self.outcome = Outcome::Won;
            return Some(Turn { deed: None, roused: None, stir: None });
        }
        self.make_noise_of(deed).expect(OWN_IDS);
        self.leave_scent();

        self.world.step();
        self.move_sentries();
        // A door cannot swing shut on him, so it is left open.
        if self.door(player).is_some_and(|door| !door.is_open()) {
            set_door(&mut self.world, player, DoorState::Open).expect(OWN_IDS);
        }
        if self.has_just_lost() {
            self.outcome = Outcome::Lost;
        }

        let entered = self.world.events().iter().filter_map(|event| match event {
            Event::StateChanged { agent, from, to, .. } => {
                let behavior = self.world.agent(*agent).ok()?.behavior();
                let [from, to] = [from, to].map(|state| Mood::of_state(behavior, state));
                (from != to).then_some(to)
            }
            _ => None,
        });
        let roused = entered.max();
        self.update_model();
        let stir = self.carry_out_tasks();
        if roused == Some(Mood::Alarmed) && self.is_alarmed() {
            self.past.stealth = Stealth::Seen;
        }
        Some(Turn { deed, roused, stir })
    }

    /// Lets the sentries hear what the thief has just done, if it makes a noise.
    pub(super) fn make_noise_of(&mut self, deed: Option<Deed>) -> Result<(), Error> {
        let Some((cell, name)) = deed.and_then(Deed::noise) else { return Ok(()) };
        let noise = Noise::new(self.world.cell_center(cell)).with_name(name);
        self.world.on_floor(self.thief.at.floor_id())?.make_noise(noise)
    }

    /// Why the move would come to nothing. [`Game::play`] plays such a move as a wait, so a front end
    /// asks first and spares the player that turn. Walking into a wall is a way to wait, and no mistake.
    pub fn refusal(&self, action: Move) -> Option<Refusal> {
        match action {
            Move::Use => self.usable().err(),
            _ => self.thief.refusal(action, &self.level, &self.world),
        }
    }

    /// Where the move would take the thief, if no wall or door stopped him.
    pub fn heads_for(&self, action: Move) -> Option<Location> {
        match action {
            Move::Step(way) => Some(self.location().step(way)),
            Move::TakeLink => self.thief.exit(&self.level).ok(),
            Move::Wait | Move::Throw(_) | Move::CloseDoors | Move::Use => None,
        }
    }

    /// Each takes his step, or is carried across the link that he has entered.
    fn move_sentries(&mut self) {
        let step = |it: Agent<'_>| Some((it.id(), location(it.floor(), it.intent().next_cell?)));
        let crossings = self.world.events().iter().filter_map(|event| match *event {
            Event::LinkEntered { agent, exit, floor, .. } => {
                Some((agent, location(floor, self.world.cell_at(exit))))
            }
            _ => None,
        });
        let moves = self.sentries().filter_map(step).chain(crossings);
        // A save that was made by hand may hold any path.
        let moves = moves.filter(|(_, to)| self.level.floors()[to.floor].grid().contains(to.cell));
        for (id, to) in moves.collect::<Vec<_>>() {
            let center = self.world.cell_center(to.cell);
            let floor = self.world.on_floor(to.floor_id());
            floor.and_then(|mut world| world.set_agent_position(id, center)).expect(OWN_IDS);
        }
    }
}
