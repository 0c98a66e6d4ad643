//! The game screen: keys and time go into the session, and its turns come out as pictures.

mod animation;
mod ending;
mod hud;
mod minds;
mod scene;
mod squads;

use eframe::egui::{Key, PointerButton, Response, Ui};
use watchkeep::Direction;
use watchkeep_games::history::History;
use watchkeep_games::sentry::{Game, Move, Outcome, Refusal, TURN_SECONDS, Turn};

use super::camera::{Camera, View};
use super::canvas::Canvas;
use super::clock::FrameClock;
use super::navigation::Go;
use super::shared::Shared;
use super::sight::SightLayer;
use super::warnings;
use super::widgets::{self, KeyPress};
use crate::recording::inspection::Inspection;
use crate::session::Session;
use crate::sound::Cue;
use crate::source::Opened;
use crate::source::watch::WATCH_SECONDS;
use animation::Animation;

/// A step's time on screen when turns wait for keys.
const QUICK_STEP_SECONDS: f32 = 0.12;
/// A level that fits only with smaller cells than this scrolls instead.
const SMALLEST_FITTED_CELL: f32 = 18.0;
const SCROLLING_CELL: f32 = 36.0;
const CAMERA_SPEED: f32 = 6.0;

pub struct PlayScreen {
    session: Session,
    animation: Animation,
    sight: SightLayer,
    /// Chosen in the first frame, when the board's size is known.
    camera: Option<Camera>,
    /// The floor for which the camera was chosen.
    floor: usize,
    /// Dragging looks about; the next step brings the view back.
    follows_player: bool,
    /// The latest comes last.
    held_keys: Vec<(Key, Direction)>,
    clock: FrameClock,
    /// When the level's file was last looked at.
    watched_at: f64,
}

impl PlayScreen {
    pub fn new(session: Session) -> Self {
        Self {
            animation: Animation::new(session.game()),
            session,
            sight: SightLayer::default(),
            camera: None,
            floor: 0,
            follows_player: true,
            held_keys: Vec::new(),
            clock: FrameClock::default(),
            watched_at: 0.0,
        }
    }

    pub fn rewind_to(&mut self, game: Game, history: History) {
        self.session.rewind_to(game, history);
        self.show_afresh();
    }

    fn show_afresh(&mut self) {
        (self.animation, self.follows_player) = (Animation::new(self.session.game()), true);
    }

    /// A level that the editor is trying out is not the one in the file.
    fn follow_the_file(&mut self, now: f64, shared: &mut Shared) {
        if shared.editor_waits || now - self.watched_at < WATCH_SECONDS.into() {
            return;
        }
        self.watched_at = now;
        if let Some(news) = self.session.follow_the_file() {
            match news {
                Ok(_) if self.session.game().turns() == 0 => self.show_another_game(),
                Ok(_) => self.show_afresh(),
                Err(_) => {}
            }
            shared.tell_of_a_file(news);
        }
    }

    fn show_another_game(&mut self) {
        // Its level may have another size.
        self.camera = None;
        self.show_afresh();
    }

    fn look_back(&mut self) -> Result<Go, String> {
        let inspection = Box::new(Inspection::of_live_game(self.session.history())?);
        if self.session.is_in_real_time() && !self.session.hint.is_asked() {
            self.session.toggle_pause();
        }
        let is_lost = self.session.game().outcome() == Outcome::Lost;
        Ok(if is_lost { Go::HowCaught(inspection) } else { Go::Debug(inspection, None) })
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    #[cfg(test)]
    pub fn view(&self) -> Option<View> {
        self.camera?.shown()
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        let ctx = ui.ctx().clone();
        widgets::keep_the_keyboard(&ctx);
        let seconds = self.clock.advance(&ctx) as f32;
        let seconds = if self.session.is_paused() { 0.0 } else { seconds };
        self.animation.pass_time(seconds);
        self.follow_the_file(ctx.input(|input| input.time), shared);
        let mut go =
            widgets::key_presses(&ctx).into_iter().find_map(|press| self.press(press, shared));

        self.held_keys.retain(|&(key, _)| ctx.input(|input| input.key_down(key)));
        let turn = self.session.pass_time(seconds, self.held_keys.last().map(|&(_, held)| held));
        self.present(turn, shared);

        self.session.hint.is_awaited();
        let clicked_in_a_bar = hud::bars(ui, &self.session, shared);
        warnings::bar(ui, self.session.warnings_mut());
        hud::minds_panel(ui, &self.session, &shared.art);
        let clicked = widgets::board(ui, |ui, board| {
            let view = self.aim_camera(board);
            let mut canvas = Canvas::new(ui, &shared.art, view);
            scene::draw(&mut canvas, &mut self.sight, &self.session, &self.animation);
            drop(canvas);
            ending::card(&self.session, self.animation.since_turn(), shared)?.show(ui, &shared.art)
        });
        if let Some(key) = clicked.or(clicked_in_a_bar) {
            go = self.press(KeyPress::once(key), shared);
        }
        if self.animation.is_lively() && !self.session.is_paused() && !self.clock.is_away() {
            ctx.request_repaint();
        } else {
            // Enough for the gem to glitter, and for the clock in real time.
            let until_turn =
                self.session.seconds_until_next_turn().filter(|_| !self.clock.is_away());
            ctx.request_repaint_after_secs(until_turn.unwrap_or(1.0).min(0.06));
        }
        go
    }

    fn press(
        &mut self,
        KeyPress { key, is_repeat, modifiers }: KeyPress,
        shared: &mut Shared,
    ) -> Option<Go> {
        let move_key = widgets::direction_of(key).map(|way| (key, way));
        let action = match (move_key, key) {
            (Some((_, way)), _) if modifiers.shift => Some(Move::Throw(way)),
            (Some((_, way)), _) => Some(Move::Step(way)),
            (None, Key::Space) => Some(Move::Wait),
            (None, Key::C) => Some(Move::CloseDoors),
            (None, Key::F) => Some(Move::TakeLink),
            (None, Key::X) => Some(Move::Use),
            (None, _) => None,
        };
        let is_step = matches!(action, Some(Move::Step(_)));
        // In real time a held key is read at each turn; its repeats would add a step too many.
        let may_repeat = is_step || matches!(key, Key::Space | Key::U | Key::Backspace);
        if is_repeat && !(may_repeat && self.session.turn_based) {
            return None;
        }
        if let Some(action) = action {
            self.held_keys.retain(|&(held, _)| held != key);
            self.held_keys.extend(move_key.filter(|_| is_step));
            self.follows_player = true;
            let turn = self.session.press(action);
            if !is_repeat
                && matches!(
                    self.session.refusal(),
                    Some(Refusal::Locked { .. } | Refusal::LinkLocked(_))
                )
            {
                shared.sound.play(Cue::Rattle);
            }
            self.present(turn, shared);
        }
        match key {
            Key::P => self.session.toggle_pause(),
            Key::H => self.session.ask_for_a_hint(),
            Key::U | Key::Backspace if self.session.undo() => self.show_afresh(),
            Key::V => self.session.shows_minds ^= true,
            Key::M => shared.sound.toggle_mute(),
            Key::T => {
                self.session.toggle_pace();
                shared.choose_pace(self.session.turn_based);
            }
            Key::Enter if self.session.is_paused() => self.session.toggle_pause(),
            Key::Enter if self.session.game().outcome() == Outcome::Playing => {}
            Key::Enter if let Some(next) = self.session.next_level() => {
                return Some(Go::Play(Opened::builtin(next)));
            }
            Key::Enter | Key::R => {
                self.session.restart();
                self.show_afresh();
            }
            Key::F5 => shared.tell(self.session.quick_save(&shared.folder)),
            Key::F9 => {
                let news = self.session.quick_load(&shared.folder);
                if news.is_ok() {
                    self.show_another_game();
                }
                shared.tell(news.unwrap_or_else(|cause| cause));
            }
            Key::B => return self.look_back().map_err(|cause| shared.tell(cause)).ok(),
            Key::E => return Some(Go::Edit(self.session.opened().clone())),
            Key::Escape => return Some(Go::Back),
            _ => {}
        }
        None
    }

    fn present(&mut self, turn: Option<Turn>, shared: &mut Shared) {
        let Some(turn) = turn else { return };
        let step_seconds = if self.session.turn_based { QUICK_STEP_SECONDS } else { TURN_SECONDS };
        self.animation.begin_turn(self.session.game(), turn, step_seconds);
        shared.sound.play_turn(turn, self.session.game().outcome());
        let news = self.session.note_a_win(&mut shared.progress);
        shared.tell_any(news);
    }

    fn aim_camera(&mut self, board: &Response) -> View {
        // The view moves on while the game's clock is stopped.
        let seconds = board.ctx.input(|input| input.unstable_dt);
        let game = self.session.game();
        if std::mem::replace(&mut self.floor, game.location().floor) != self.floor {
            self.camera = None;
        }
        let (grid, player) = (game.floor().grid(), self.animation.player().spot);
        let camera = self.camera.get_or_insert_with(|| {
            let fits = Camera::fitted_cell(board.rect, grid) >= SMALLEST_FITTED_CELL;
            if fits { Camera::default() } else { Camera::close_up(player, SCROLLING_CELL) }
        });
        self.follows_player &= !board.dragged();
        if self.follows_player {
            camera.drift_to(player, 1.0 - (-CAMERA_SPEED * seconds).exp());
        }
        camera.steer(board, grid, &[PointerButton::Primary, PointerButton::Middle])
    }
}
