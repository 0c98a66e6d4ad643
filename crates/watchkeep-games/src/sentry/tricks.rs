//! What the thief does to stay unseen: he hides, puts out lamps, dresses up and knocks guards out.

use watchkeep::{Agent, Direction, Subject, TargetId, Vec2, World};
use watchkeep_levels::{Location, Prop, Tile};

use super::floors::location_of;
use super::game::OWN_IDS;
use super::watch::{is_camera, is_dog};
use super::{Deed, Game, Mood, Move, Refusal};

/// Kinds, as the behaviour files have them.
pub(super) const SERVANT: &str = "servant";
const BODY: &str = "body";
pub const SCENT: &str = "scent";
const SCENT_SECONDS: f32 = 8.0;
/// The least cosine between a blow and the way that the guard faces. He notices the thief in the
/// next cell and makes a quarter turn, so this leaves one turn to strike from behind.
const FACING_AWAY: f32 = -0.1;

/// What [`Move::Use`] would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Hide,
    ComeOut,
    PutOut(Location),
}

impl Game {
    /// The thief's half of a turn.
    pub(super) fn act(&mut self, action: Move) -> Option<Deed> {
        let from = self.thief.at;
        let deed = match action {
            Move::Use => return self.use_furniture(),
            Move::Step(way) if let Some(guard) = self.victim(way) => {
                let (id, cell) = (guard.id(), guard.cell());
                self.world.set_agent_enabled(id, false).expect(OWN_IDS);
                // This fails only in a world with no room for one more kind.
                self.world.set_agent_kind(id, BODY).ok().map(|()| Deed::KnockOut(cell))
            }
            _ => self.thief.act(action, &self.level, &mut self.world),
        };
        self.finish_move(from, deed)
    }

    /// In real time: his body has come into that cell.
    pub(super) fn enter(&mut self, at: Location) -> Option<Deed> {
        let from = self.thief.at;
        let deed = self.thief.enter(at, &self.level);
        self.finish_move(from, deed)
    }

    /// Moving or doing anything brings him out of a chest, and he puts on a disguise that lies there.
    fn finish_move(&mut self, from: Location, deed: Option<Deed>) -> Option<Deed> {
        if self.is_hidden() && (deed.is_some() || self.thief.at != from) {
            self.world.set_target_hiding(self.player_id, None).expect(OWN_IDS);
        }
        deed.or(self.put_on_a_disguise())
    }

    /// The chest under him comes first, and then a lamp in his cell or beside it.
    pub fn usable(&self) -> Result<Use, Refusal> {
        self.usable_at(self.thief.at)
    }

    pub(super) fn usable_at(&self, at: Location) -> Result<Use, Refusal> {
        if self.furniture.chests.contains_key(&at) {
            return Ok(if self.is_hidden() { Use::ComeOut } else { Use::Hide });
        }
        let mut near = [at].into_iter().chain(Direction::ALL.map(|way| at.step(way)));
        near.find(|&at| self.is_lit(at)).map(Use::PutOut).ok_or(Refusal::NothingToUse)
    }

    /// The guard whom a step that way would knock out.
    pub fn victim(&self, way: Direction) -> Option<Agent<'_>> {
        self.victim_from(self.thief.at, way)
    }

    pub(super) fn victim_from(&self, at: Location, way: Direction) -> Option<Agent<'_>> {
        let (next, blow) = (at.step(way), Vec2::from(way));
        let is_off_guard = |&guard: &Agent<'_>| {
            let facing = guard.intent().facing;
            facing.x * blow.x + facing.y * blow.y > FACING_AWAY && Mood::of(guard) != Mood::Alarmed
        };
        if !self.level.settings().has_blackjack {
            return None;
        }
        let there = self.sentries().filter(|&it| it.is_enabled() && location_of(it) == next);
        there
            .filter(|&it| it.suspicion().is_some() && !is_dog(it) && !is_camera(it))
            .find(is_off_guard)
    }

    pub fn is_hidden(&self) -> bool {
        self.world.target_hiding_place(self.player_id).is_some()
    }

    pub fn is_disguised(&self) -> bool {
        is_disguised(&self.world, self.player_id)
    }

    /// Whether an oil lamp burns there.
    pub fn is_lit(&self, at: Location) -> bool {
        self.furniture.oil_lamps.get(&at).is_some_and(|lamp| lamp.is_lit(&self.world))
    }

    /// Whether a sentry is opening the chest there.
    pub fn is_being_opened(&self, at: Location) -> bool {
        let chest = self.furniture.chests.get(&at);
        chest.is_some_and(|&chest| {
            self.sentries().any(|it| it.opening_hiding_place() == Some(chest))
        })
    }

    pub(crate) fn has_chests_or_dogs(&self) -> bool {
        self.has_dogs || !self.furniture.chests.is_empty()
    }

    /// A rough hash of the tricks that are in force, which is 0 if there are none.
    pub(crate) fn tricks_hash(&self) -> u64 {
        let flags = [self.is_hidden(), self.is_disguised()].into_iter();
        let lamps = self.furniture.oil_lamps.values().map(|lamp| !lamp.is_lit(&self.world));
        let flags = flags.chain(lamps).chain(self.sentries().map(|it| !it.is_enabled()));
        flags.fold(0, |all: u64, flag| (all ^ u64::from(flag)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    /// A save that was made by hand may lack the chest or the lamp. The move is then a wait.
    fn use_furniture(&mut self) -> Option<Deed> {
        let chest = match self.usable().ok()? {
            Use::Hide => Some(self.furniture.chests[&self.thief.at]),
            Use::ComeOut => None,
            Use::PutOut(at) => {
                self.furniture.oil_lamps[&at].set_lit(&mut self.world, false).ok()?;
                return Some(Deed::PutOut(at.cell));
            }
        };
        self.world.set_target_hiding(self.player_id, chest).ok().map(|()| Deed::UseChest)
    }

    pub(super) fn put_on_a_disguise(&mut self) -> Option<Deed> {
        if self.floor().prop_at(self.player()) != Some(Prop::Disguise) || self.is_disguised() {
            return None;
        }
        self.world.set_target_kind(self.player_id, SERVANT).ok().map(|()| Deed::Dress)
    }

    /// He leaves none in a puddle or a chest, nor where there is no dog to smell it.
    pub(super) fn leave_scent(&mut self) {
        let Location { cell, .. } = self.thief.at;
        if self.has_dogs && !self.is_hidden() && !matches!(self.floor().tile(cell), Tile::Costly(_))
        {
            let center = self.world.cell_center(cell);
            let floor = self.world.on_floor(self.thief.at.floor_id());
            // It fails only where a save that was made by hand has a wall.
            _ = floor.and_then(|mut world| world.leave_trail(SCENT, center, SCENT_SECONDS));
        }
    }
}

pub(super) fn is_disguised(world: &World, thief: TargetId) -> bool {
    world.kind_of(Subject::Target(thief)) == Some(SERVANT)
}
