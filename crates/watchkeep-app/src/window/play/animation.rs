//! What happens on screen between turns. None of it reaches the game.

use std::f32::consts::PI;

use eframe::egui::Pos2;
use watchkeep::Cell;
use watchkeep_games::sentry::{Game, Mood, Turn};

use crate::window::camera::center_of;
use crate::window::figures::Stance;

pub const RING_SECONDS: f32 = 1.1;
/// After this long without a turn, only the gem still moves.
const LIVELY_SECONDS: f32 = 4.0;

#[derive(Clone, Copy)]
struct Walker {
    from: Pos2,
    to: Cell,
    faces_left: bool,
    faces_away: bool,
}

impl Walker {
    fn at(cell: Cell, faces_left: bool) -> Self {
        Self { from: center_of(cell), to: cell, faces_left, faces_away: false }
    }

    fn stance(self, progress: f32) -> Stance {
        let Self { from, to, faces_left, faces_away } = self;
        let is_moving = from != center_of(to);
        let foot = if (to.x + to.y) % 2 == 0 { 1.0 } else { -1.0 };
        let stride = if is_moving { foot * (progress * PI).sin() } else { 0.0 };
        let spot = if is_moving && progress < 1.0 {
            from.lerp(center_of(to), progress)
        } else {
            center_of(to)
        };
        Stance { spot, faces_left, faces_away, stride }
    }

    /// Sets out from where he is drawn, so that quick turns cause no jump.
    fn head_for(&mut self, cell: Cell, progress: f32) {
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
}

pub struct Animation {
    clock: f32,
    turn_began: f32,
    step_seconds: f32,
    player: Walker,
    sentries: Vec<Sentry>,
    /// Creaks, each with the time at which it was made.
    rings: Vec<(Cell, f32)>,
}

impl Animation {
    pub fn new(game: &Game) -> Self {
        let at_post = |post: Cell| {
            let walker = Walker::at(post, game.player().x < post.x);
            Sentry { walker, mood: Mood::Calm, mood_since: 0.0 }
        };
        Self {
            clock: 0.0,
            turn_began: 0.0,
            step_seconds: 1.0,
            player: Walker::at(game.player(), false),
            sentries: game.sentries().map(|sentry| at_post(sentry.cell())).collect(),
            rings: Vec::new(),
        }
    }

    pub fn pass_time(&mut self, seconds: f32) {
        self.clock += seconds;
        self.rings.retain(|(_, made)| self.clock - made < RING_SECONDS);
    }

    pub fn begin_turn(&mut self, game: &Game, turn: Turn, step_seconds: f32) {
        let progress = self.progress();
        self.player.head_for(game.player(), progress);
        for (shown, sentry) in self.sentries.iter_mut().zip(game.sentries()) {
            shown.walker.head_for(sentry.cell(), progress);
            let mood = Mood::of(sentry.state());
            if mood != shown.mood {
                (shown.mood, shown.mood_since) = (mood, self.clock);
            }
        }
        self.rings.extend(turn.creak.map(|cell| (cell, self.clock)));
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
        self.player.stance(self.progress())
    }

    /// Each with his mood, and how long he has been in it.
    pub fn sentries(&self) -> impl Iterator<Item = (Stance, Mood, f32)> {
        let progress = self.progress();
        self.sentries
            .iter()
            .map(move |s| (s.walker.stance(progress), s.mood, self.clock - s.mood_since))
    }

    /// Each with its age.
    pub fn rings(&self) -> impl Iterator<Item = (Pos2, f32)> {
        self.rings.iter().map(|&(cell, made)| (center_of(cell), self.clock - made))
    }

    fn progress(&self) -> f32 {
        (self.since_turn() / self.step_seconds).min(1.0)
    }
}
