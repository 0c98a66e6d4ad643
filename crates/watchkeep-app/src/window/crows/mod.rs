//! The crows game's screen. The simulation ticks every 16 ms, however often frames come.

mod farm;
mod hud;
mod minds;
mod moment;
mod scene;

use std::path::Path;

use eframe::egui::{Context, Key, Ui};
use watchkeep::Direction;
use watchkeep_games::crows::{Control, Phase, Settings, TICK_MILLIS, VIEW_WIDTH, Waves};
use watchkeep_games::history::{History, Match};

pub use scene::{draw_object, draw_poster};

use super::canvas::Canvas;
use super::clock::FrameClock;
use super::navigation::{Go, Outset};
use super::shared::Shared;
use super::widgets::{self, KeyPress};
use crate::quick_save;
use crate::recording::inspection::Inspection;
use crate::sound::Cue;
use crate::source::watch::{ChosenBehavior, WATCH_SECONDS};
use moment::Moment;

const TICK_SECONDS: f64 = TICK_MILLIS as f64 / 1000.0;
/// A machine that cannot keep up plays slower, and does not fall ever further behind.
const MOST_TICKS_A_FRAME: f64 = 6.0;
/// A startled flock would otherwise be one loud noise.
const TICKS_BETWEEN_CAWS: u32 = 14;

pub struct CrowsScreen {
    outset: Outset,
    watched_at: f64,
    waves: Waves,
    history: History,
    clock: FrameClock,
    /// The part of a tick that has passed since the last one.
    ticks_due: f64,
    /// Pressed since the last tick.
    controls: Vec<Control>,
    /// In pixels, for the scenery, which does not wrap where the world does.
    flown: f64,
    ticks_until_caw: u32,
    is_paused: bool,
    shows_minds: bool,
    /// Of the earlier games on this screen, and for the standard game of all time.
    /// It is looked up in the first frame.
    best_score: Option<u64>,
}

impl CrowsScreen {
    pub fn new(outset: Outset) -> Result<Self, watchkeep::Error> {
        let behavior = outset.chosen.as_ref().map(ChosenBehavior::behavior);
        let waves = Waves::new(outset.first, behavior, outset.wave)?;
        let history = History::new(Match::Crows(waves.clone()));
        Ok(Self { outset, is_paused: false, ..Self::resumed(waves, history) })
    }

    /// It waits for the player.
    pub fn resumed(waves: Waves, history: History) -> Self {
        Self {
            outset: Outset { keeps_seed: false, ..waves.settings().into() },
            watched_at: 0.0,
            is_paused: waves.phase() != Phase::GameOver,
            waves,
            history,
            clock: FrameClock::default(),
            ticks_due: 0.0,
            controls: Vec::new(),
            flown: 0.0,
            ticks_until_caw: 0,
            shows_minds: false,
            best_score: None,
        }
    }

    /// Goes on from an earlier tick of this wave. The last reload stays in force.
    pub fn rewind_to(&mut self, mut waves: Waves, mut history: History) {
        if let Some(latest) = self.history.last_reload() {
            // These crows have accepted it before.
            _ = history.reload_crows(&mut waves, latest);
        }
        self.give_way_to(Self::resumed(waves, history));
    }

    /// Keeps the best score, the view, and what the command line chose.
    fn give_way_to(&mut self, next: Self) {
        let best_score = self.best_score.map(|best| best.max(self.waves.score()));
        // A loaded game may be of another kind, with a best score of its own.
        let is_alike = self.is_the_standard_game() == next.is_the_standard_game();
        let (best_score, shows_minds) = (best_score.filter(|_| is_alike), self.shows_minds);
        let outset = Outset { first: next.outset.first, ..self.outset.clone() };
        *self = Self { outset, best_score, shows_minds, ..next };
    }

    /// Other numbers of crows and other behaviours give scores that cannot be compared with it.
    fn is_the_standard_game(&self) -> bool {
        let standard = Settings { seed: self.waves.settings().seed, ..Settings::default() };
        self.waves.settings() == standard && self.waves.behavior().is_none()
    }

    pub fn record_the_score(&self, shared: &mut Shared) {
        if self.is_the_standard_game() {
            let news = shared.progress.record_crows_score(self.waves.score());
            shared.tell_any(news);
        }
    }

    /// The crows change their minds in mid-flight.
    fn follow_the_file(&mut self, ctx: &Context, shared: &mut Shared) {
        let (Some(chosen), now) = (&mut self.outset.chosen, ctx.input(|input| input.time)) else {
            return;
        };
        ctx.request_repaint_after_secs(WATCH_SECONDS);
        if now - self.watched_at < WATCH_SECONDS.into() {
            return;
        }
        self.watched_at = now;
        let Some(news) =
            chosen.follow(|behavior| self.history.reload_crows(&mut self.waves, behavior))
        else {
            return;
        };
        shared.tell_of_a_file(
            news.map(|()| format!("The crows have changed.{}", chosen.first_warning())),
        );
    }

    fn quick_load(&mut self, folder: &Path) -> Result<String, String> {
        let saved = quick_save::load(folder, quick_save::QUICK_CROWS)?;
        let Match::Crows(waves) = saved.clone() else {
            return Err("That is a save of the stealth game.".into());
        };
        self.give_way_to(Self::resumed(waves, History::new(saved)));
        Ok(format!("Loaded wave {}.", self.waves.level()))
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub fn waves(&self) -> &Waves {
        &self.waves
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        let ctx = ui.ctx().clone();
        widgets::keep_the_keyboard(&ctx);
        let best_score = *self.best_score.get_or_insert(match self.is_the_standard_game() {
            true => shared.progress.crows_score(),
            false => 0,
        });
        let mut go =
            widgets::key_presses(&ctx).into_iter().find_map(|press| self.press(press, shared));

        self.follow_the_file(&ctx, shared);
        let seconds = self.clock.advance(&ctx);
        if !self.is_paused && !self.clock.is_away() {
            self.ticks_due = (self.ticks_due + seconds / TICK_SECONDS).min(MOST_TICKS_A_FRAME);
            let holds_fire = ctx
                .input(|input| input.key_down(Key::Space) && !widgets::is_a_chord(input.modifiers));
            while self.ticks_due >= 1.0 {
                self.ticks_due -= 1.0;
                self.tick(holds_fire, shared);
            }
            ctx.request_repaint();
        }

        let clicked_in_a_bar = hud::controls(ui, self.is_paused, shared);
        hud::side_panel(ui, &self.waves, best_score, self.shows_minds, shared);
        let clicked = widgets::board(ui, |ui, board| {
            let moment = Moment::new(self.waves.sky(), self.ticks_due as f32, self.flown);
            let mut canvas = Canvas::new(ui, &shared.art, moment::fit(board.rect));
            scene::draw(&mut canvas, moment, self.shows_minds);
            hud::banner(&mut canvas, &self.waves, self.is_paused);
            drop(canvas);
            hud::card(&self.waves, best_score)?.show(ui, &shared.art)
        });
        if let Some(key) = clicked.or(clicked_in_a_bar) {
            go = self.press(KeyPress::once(key), shared);
            ctx.request_repaint();
        }
        go
    }

    fn press(
        &mut self,
        KeyPress { key, is_repeat, .. }: KeyPress,
        shared: &mut Shared,
    ) -> Option<Go> {
        let is_over = self.waves.phase() == Phase::GameOver;
        let control = match widgets::direction_of(key) {
            Some(Direction::Left) => Some(Control::Left),
            Some(Direction::Right) => Some(Control::Right),
            Some(Direction::Up) => Some(Control::Up),
            Some(Direction::Down) => Some(Control::Down),
            None => (key == Key::Space).then_some(Control::Fire),
        };
        self.controls.extend(control.filter(|_| !self.is_paused));
        // Any key that does not fly the plane may end this game.
        if control.is_none() {
            self.record_the_score(shared);
        }
        match key {
            _ if is_repeat => {}
            Key::P => self.is_paused = !self.is_paused && !is_over,
            Key::Enter if !is_over => self.is_paused = false,
            Key::Enter | Key::R => self.give_way_to(Self::new(self.outset.again()).ok()?),
            Key::F5 if is_over => shared.tell("The game is over, so the last save is kept.".into()),
            Key::F5 => {
                shared.tell(quick_save::save(&shared.folder, &Match::Crows(self.waves.clone())))
            }
            Key::F9 => shared.tell(self.quick_load(&shared.folder).unwrap_or_else(|cause| cause)),
            Key::B => {
                self.is_paused = !is_over;
                let inspection =
                    Inspection::of_live_game(&self.history).map_err(|cause| shared.tell(cause));
                return Some(Go::Debug(Box::new(inspection.ok()?), None));
            }
            Key::V => self.shows_minds ^= true,
            Key::M => shared.sound.toggle_mute(),
            Key::Escape => return Some(Go::Back),
            _ => {}
        }
        None
    }

    fn tick(&mut self, holds_fire: bool, shared: &mut Shared) {
        let before = self.waves.phase();
        let controls = self.controls.drain(..).chain(holds_fire.then_some(Control::Fire));
        let happened = self.history.tick(&mut self.waves, controls);
        if self.waves.phase() != before {
            self.record_the_score(shared);
        }
        let (sky, phase) = (self.waves.sky(), self.waves.phase());
        self.flown -= f64::from(sky.plane().speed().x);

        let is_in_view = |crow| sky.right_of_plane(crow).abs() < VIEW_WIDTH as f32 / 2.0;
        let caws =
            self.ticks_until_caw == 0 && phase == Phase::Flying && sky.cawing().any(is_in_view);
        self.ticks_until_caw =
            if caws { TICKS_BETWEEN_CAWS } else { self.ticks_until_caw.saturating_sub(1) };
        for (is_due, cue) in [
            (happened.fired, Cue::Shot),
            (happened.hits > 0, Cue::Burst),
            (caws, Cue::Caw),
            (phase != before && phase == Phase::Cleared, Cue::Win),
            (phase != before && phase == Phase::GameOver, Cue::TimeUp),
        ] {
            if is_due {
                shared.sound.play(cue);
            }
        }
    }
}
