//! The stealth game's rules in real time and with free movement, for the playtester.
//!
//! The playtester moves the bodies, and has its own doors, keys, links and throws, since those must
//! work in any game. Every other rule is a call of [`Game`], as in turns.

use watchkeep::{Agent, Behavior, Direction, Error, World};
use watchkeep_levels::{Level, Location, Prop};
use watchkeep_solver::{Body, FloorPoint, HostModel, Outcome, Player, Playtest, Rules};

use super::floors::{location, props_of};
use super::thief::THROW;
use super::watch::{Time, is_camera};
use super::{Game, Host, Move, TURN_SECONDS, Unplayable, Use};

/// That of the stock guard, in cells.
const SENTRY_RADIUS: f32 = 0.4;

/// Who plays, and what counts as a win.
#[derive(Clone, Copy, Debug)]
pub struct PlaytestSettings {
    /// Whether no sentry may ever make sure of the thief.
    pub ghost: bool,
    /// Whether he may never touch a sentry. The game in turns lets him walk through them.
    pub forbids_touch: bool,
    pub speed: f32,
    pub acceleration: f32,
    pub radius: f32,
    /// The loudness of his footsteps.
    pub noise: f32,
}

impl PlaytestSettings {
    /// The playtester's default player, who is as fast as the thief is in turns.
    pub const USUAL: Self = Self {
        ghost: false,
        forbids_touch: false,
        speed: Player::DEFAULT_SPEED,
        acceleration: Player::DEFAULT_ACCELERATION,
        radius: Player::DEFAULT_RADIUS,
        noise: 0.0,
    };
}

const _: () = assert!(PlaytestSettings::USUAL.speed == 1.0 / TURN_SECONDS);

/// What he can do besides what the playtester does for him.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThiefAction {
    Use(Use),
    KnockOut(Direction),
}

#[derive(Debug)]
pub struct RealTime {
    game: Game,
    pub(crate) settings: PlaytestSettings,
}

impl RealTime {
    pub(crate) fn new(
        level: Level,
        behavior: &Behavior,
        host: &Host,
        settings: PlaytestSettings,
    ) -> Result<Self, Unplayable> {
        let mut game = Game::timed(level, behavior, Time::Real)?.with_host(host)?;
        game.world.set_target_name(game.player_id, "the thief")?;
        Ok(Self { game, settings })
    }

    /// Tells the playtester of the thief, the gem and the keys.
    pub(crate) fn into_playtest(self, model: HostModel) -> Playtest<Self> {
        let Self { game, settings } = &self;
        let player = Player::new(game.player_id)
            .with_speed(settings.speed)
            .with_acceleration(settings.acceleration)
            .with_radius(settings.radius)
            .with_footstep_loudness(settings.noise)
            .with_throws(game.thief.pebbles, THROW as f32);
        let (level, gem) = (game.level.clone(), game.gem);
        let mut playtest = Playtest::new(self, player, Self::point(gem));
        for (at, prop) in props_of(&level) {
            if let Prop::Key(key) = prop {
                playtest = playtest.with_key(key, Self::point(at));
            }
        }
        playtest.with_host_model(model)
    }

    /// The centre of that cell.
    pub(crate) fn point(at: Location) -> FloorPoint {
        let position = [at.cell.x, at.cell.y].map(|it| it as f32 + 0.5).into();
        FloorPoint { floor: at.floor_id(), position }
    }

    fn location_of(&self, body: &Body) -> Location {
        location(body.floor, self.game.world.cell_at(body.position))
    }

    fn touches(&self, thief: &Body, sentry: Agent<'_>) -> bool {
        (sentry.position() - thief.position).length() < self.settings.radius + SENTRY_RADIUS
            && sentry.floor() == thief.floor
            && sentry.is_enabled()
            && !is_camera(sentry)
            && !self.game.is_hidden()
    }
}

impl Rules for RealTime {
    type Action = ThiefAction;

    fn world(&self) -> &World {
        &self.game.world
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.game.world
    }

    fn after_tick(&mut self, thief: &Body) -> Result<Outcome, Error> {
        let at = self.location_of(thief);
        if at != self.game.thief.at {
            let deed = self.game.enter(at);
            self.game.make_noise_of(deed)?;
        }
        let is_lost = self.game.has_just_lost()
            || (self.settings.ghost && self.game.is_alarmed())
            || (self.settings.forbids_touch
                && self.game.sentries().any(|it| self.touches(thief, it)));
        self.game.carry_out_tasks();
        let ticks_a_turn = (TURN_SECONDS / self.game.world.tick_seconds()).round() as u64;
        if self.game.world.tick().is_multiple_of(ticks_a_turn) {
            self.game.leave_scent();
        }
        Ok(if is_lost { Outcome::Lost } else { Outcome::Playing })
    }

    fn actions(&self, thief: &Body) -> Vec<ThiefAction> {
        let at = self.location_of(thief);
        let blows =
            Direction::ALL.into_iter().filter(|&way| self.game.victim_from(at, way).is_some());
        blows
            .map(ThiefAction::KnockOut)
            .chain(self.game.usable_at(at).ok().map(ThiefAction::Use))
            .collect()
    }

    fn act(&mut self, action: &ThiefAction) -> Result<f32, Error> {
        self.game.act(match *action {
            ThiefAction::Use(_) => Move::Use,
            ThiefAction::KnockOut(way) => Move::Step(way),
        });
        Ok(TURN_SECONDS)
    }

    fn progress_hash(&self) -> u64 {
        self.game.tricks_hash()
    }
}

impl Clone for RealTime {
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), settings: self.settings }
    }

    fn clone_from(&mut self, source: &Self) {
        self.game.clone_from(&source.game);
        self.settings = source.settings;
    }
}
