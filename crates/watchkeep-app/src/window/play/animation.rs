//! What happens on screen between turns. None of it reaches the game.

use std::f32::consts::PI;

use eframe::egui::{Pos2, lerp, vec2};
use watchkeep::{Agent, Cell};
use watchkeep_games::sentry::{Deed, Game, Mood, Turn, is_camera, location_of};
use watchkeep_levels::Location;

use super::squads::{self, Leg};
use crate::window::camera::center_of;
use crate::window::figures::{Guise, Stance, gaze_of, has_a_gaze, suspicion_of};

const FLIGHT_SECONDS: f32 = 0.18;
pub const RING_SECONDS: f32 = 1.1;
/// After this long without a turn, only the gem still moves.
const LIVELY_SECONDS: f32 = 4.0;

#[derive(Clone, Copy)]
struct Walker {
    from: Pos2,
    to: Cell,
    floor: usize,
    faces_left: bool,
    faces_away: bool,
}

impl Walker {
    fn at(Location { floor, cell }: Location, faces_left: bool) -> Self {
        Self { from: center_of(cell), to: cell, floor, faces_left, faces_away: false }
    }

    fn stance(self, progress: f32) -> Stance {
        let Self { from, to, floor: _, faces_left, faces_away } = self;
        let is_moving = from != center_of(to);
        let foot = if (to.x + to.y) % 2 == 0 { 1.0 } else { -1.0 };
        let stride = if is_moving { foot * (progress * PI).sin() } else { 0.0 };
        let spot = if is_moving && progress < 1.0 {
            from.lerp(center_of(to), progress)
        } else {
            center_of(to)
        };
        Stance { spot, faces_left, faces_away, stride, ..Stance::default() }
    }

    /// Sets out from where he is drawn, so that quick turns cause no jump. A link does cause one.
    fn head_for(&mut self, goal: Location, progress: f32) {
        let Location { floor, cell } = goal;
        if floor != self.floor || cell.x.abs_diff(self.to.x) + cell.y.abs_diff(self.to.y) > 1 {
            *self = Self::at(goal, self.faces_left);
            return;
        }
        self.from = self.stance(progress).spot;
        if cell.x != self.to.x {
            self.faces_left = cell.x < self.to.x;
        }
        self.faces_away = cell.y < self.to.y;
        self.to = cell;
    }
}

struct Sentry {
    walker: Walker,
    mood: Mood,
    mood_since: f32,
    /// Before and after the last turn.
    suspicion: [f32; 2],
    /// Likewise the angle at which he looks, if he is a guard or a camera.
    gaze: Option<[f32; 2]>,
    is_camera: bool,
    guise: Guise,
}

impl Sentry {
    fn gaze(&self, progress: f32) -> Option<f32> {
        self.gaze.map(|[from, to]| lerp(from..=to, progress))
    }
}

pub struct Animation {
    clock: f32,
    turn_began: f32,
    step_seconds: f32,
    player: Walker,
    guise: Guise,
    /// The cell of a blow, a lamp or a change of clothes in the last turn.
    puff: Option<Cell>,
    sentries: Vec<Sentry>,
    /// Noises, each with the time at which it was made.
    rings: Vec<(Cell, f32)>,
    /// Where the pebble of the last turn came from, and where it landed.
    throw: Option<[Cell; 2]>,
    legs: Vec<Leg>,
}

impl Animation {
    pub fn new(game: &Game) -> Self {
        let at_post = |sentry: Agent<'_>| {
            let (gaze, is_camera) =
                (has_a_gaze(sentry).then(|| [gaze_of(sentry); 2]), is_camera(sentry));
            let faces_left =
                gaze.map_or(game.player().x < sentry.cell().x, |[angle, _]| angle.cos() < -0.1);
            let walker = Walker::at(location_of(sentry), faces_left);
            let (mood, suspicion) = (Mood::of(sentry), [suspicion_of(sentry); 2]);
            let guise = Guise::of(sentry);
            Sentry { walker, mood, mood_since: -LIVELY_SECONDS, suspicion, gaze, is_camera, guise }
        };
        Self {
            clock: 0.0,
            turn_began: 0.0,
            step_seconds: 1.0,
            player: Walker::at(game.location(), false),
            guise: Guise::of_the_thief(game),
            puff: None,
            sentries: game.sentries().map(at_post).collect(),
            rings: Vec::new(),
            throw: None,
            legs: Vec::new(),
        }
    }

    pub fn pass_time(&mut self, seconds: f32) {
        self.clock += seconds;
        self.rings.retain(|(_, made)| self.clock - made < RING_SECONDS);
    }

    pub fn begin_turn(&mut self, game: &Game, turn: Turn, step_seconds: f32) {
        let progress = self.progress();
        self.rings.retain(|_| self.player.floor == game.location().floor);
        self.player.head_for(game.location(), progress);
        self.guise = Guise::of_the_thief(game);
        self.puff = match turn.deed {
            Some(Deed::KnockOut(cell) | Deed::PutOut(cell)) => Some(cell),
            Some(Deed::Dress) => Some(game.player()),
            _ => None,
        };
        for (shown, sentry) in self.sentries.iter_mut().zip(game.sentries()) {
            shown.walker.head_for(location_of(sentry), progress);
            shown.guise = Guise::of(sentry);
            if has_a_gaze(sentry) {
                shown.suspicion = [shown.suspicion[1], suspicion_of(sentry)];
                // The short way round.
                let turned =
                    |from: f32| from + (gaze_of(sentry) - from + PI).rem_euclid(2.0 * PI) - PI;
                shown.gaze = shown.gaze.map(|[_, from]| [from, turned(from)]);
                let across = sentry.intent().facing.x;
                shown.walker.faces_left =
                    if across.abs() < 0.1 { shown.walker.faces_left } else { across < 0.0 };
            }
            let mood = Mood::of(sentry);
            if mood != shown.mood {
                (shown.mood, shown.mood_since) = (mood, self.clock);
            }
        }
        self.throw = if let Some(Deed::Throw(cell)) = turn.deed {
            Some([game.player(), cell])
        } else {
            None
        };
        self.legs = squads::legs(game);
        self.rings.extend(turn.creak().map(|cell| (cell, self.clock)));
        self.rings.extend(self.throw.map(|[_, landing]| (landing, self.clock + FLIGHT_SECONDS)));
        (self.turn_began, self.step_seconds) = (self.clock, step_seconds);
    }

    pub fn clock(&self) -> f32 {
        self.clock
    }

    pub fn since_turn(&self) -> f32 {
        self.clock - self.turn_began
    }

    pub fn is_lively(&self) -> bool {
        self.since_turn() < LIVELY_SECONDS
    }

    pub fn player(&self) -> Stance {
        Stance { guise: self.guise, ..self.player.stance(self.progress()) }
    }

    /// Where the thief has just struck, put out a lamp or dressed.
    pub fn puff(&self) -> Option<Pos2> {
        self.puff.map(center_of)
    }

    /// Those on the player's floor, each with his mood and how long he has been in it.
    pub fn sentries(&self) -> impl Iterator<Item = (Stance, Mood, f32)> {
        let progress = self.progress();
        self.in_view().map(move |s| {
            let lens = s.gaze(progress).filter(|_| s.is_camera);
            let stance = Stance { lens, guise: s.guise, ..s.walker.stance(progress) };
            (stance, s.mood, self.clock - s.mood_since)
        })
    }

    /// Where each sentry of the game is drawn, unless he is on another floor.
    pub fn spots(&self) -> Vec<Option<Pos2>> {
        let spot = |&Sentry { walker, .. }: &Sentry| {
            (walker.floor == self.player.floor).then(|| walker.stance(self.progress()).spot)
        };
        self.sentries.iter().map(spot).collect()
    }

    fn in_view(&self) -> impl Iterator<Item = &Sentry> {
        self.sentries.iter().filter(|sentry| sentry.walker.floor == self.player.floor)
    }

    /// Where each guard is, and the angle at which he looks.
    pub fn gazes(&self) -> impl Iterator<Item = (Pos2, f32)> {
        let progress = self.progress();
        self.in_view().filter(|it| it.guise != Guise::Body).filter_map(move |sentry| {
            Some((sentry.walker.stance(progress).spot, sentry.gaze(progress)?))
        })
    }

    /// In the order of [`Animation::sentries`].
    pub fn suspicions(&self) -> impl Iterator<Item = f32> {
        self.in_view()
            .map(|sentry| lerp(sentry.suspicion[0]..=sentry.suspicion[1], self.progress()))
    }

    /// Where the pebble is, if one was thrown in the last turn.
    pub fn pebble(&self) -> Option<Pos2> {
        let ([from, to], flown) =
            (self.throw?.map(center_of), (self.since_turn() / FLIGHT_SECONDS).min(1.0));
        Some(from.lerp(to, flown) - vec2(0.0, 0.6 * (flown * PI).sin()))
    }

    /// Each with its age.
    pub fn rings(&self) -> impl Iterator<Item = (Pos2, f32)> {
        self.rings.iter().map(|&(cell, made)| (center_of(cell), self.clock - made))
    }

    /// The reports that travel in this turn.
    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    /// How far the turn has played, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.since_turn() / self.step_seconds).min(1.0)
    }
}
