//! The debugger: any tick of a recording, and why each agent does what it does in it.

mod board;
mod controls;
mod diagram;
mod inset;
mod inspector;
mod live;
mod loss;
mod timeline;

use std::path::PathBuf;

use eframe::egui::{Context, Key, PointerButton, Ui};
use watchkeep::{Agent, AgentId, Behavior, World};

pub use board::Board;

use super::camera::Camera;
use super::canvas::Canvas;
use super::dialog::{Choice, open_in_this_frame};
use super::navigation::Go;
use super::picker::Picker;
use super::shared::Shared;
use super::widgets::{self, KeyPress};
use crate::authoring::{OpenFile, is_a_behavior};
use crate::destination::{self, RECORDING_EXTENSION};
use crate::files::{self, short_name};
use crate::recording::follow::Follower;
use crate::recording::inspection::Inspection;
use controls::OVERLAYS;
use inspector::Inspector;
use live::Live;
use loss::Loss;
use timeline::Timeline;

const TICKS_A_LEAP: u64 = 10;
/// A recording too heavy to keep up with plays slower.
const MOST_SECONDS_A_FRAME: f32 = 0.1;

pub struct DebugScreen {
    inspection: Inspection,
    board: Board,
    camera: Camera,
    timeline: Timeline,
    inspector: Inspector,
    is_playing: bool,
    /// While it plays, how much of the current tick has been shown.
    progress: f32,
    picker: Option<Picker>,
    loss: Option<Loss>,
    /// Whether it goes to a lost game's last chance once that is found. Choosing a tick ends that.
    awaits_last_chance: bool,
    /// Whether Enter was pressed meanwhile.
    is_to_play_on: bool,
    /// If it follows a running game.
    live: Option<Live>,
    /// The file to edit, as the command line names it.
    pub named_file: Option<PathBuf>,
    /// The files that the user has saved recorded behaviours in.
    saved_copies: Vec<(Behavior, PathBuf)>,
}

impl DebugScreen {
    pub fn new(inspection: Inspection, agent: Option<AgentId>) -> Self {
        let selected = agent.or_else(|| nearest_to_the_player(inspection.world()));
        Self {
            board: Board::new(&inspection, selected),
            timeline: Timeline::new(inspection.replay()),
            inspection,
            camera: Camera::default(),
            inspector: Inspector::default(),
            is_playing: false,
            progress: 1.0,
            picker: None,
            loss: None,
            awaits_last_chance: false,
            is_to_play_on: false,
            live: None,
            named_file: None,
            saved_copies: Vec::new(),
        }
    }

    pub fn after_a_loss(mut inspection: Inspection) -> Self {
        let loss = Loss::new(&mut inspection);
        let agent = loss.as_ref().and_then(Loss::agent);
        Self { awaits_last_chance: loss.is_some(), loss, ..Self::new(inspection, agent) }
    }

    /// `is_live` says whether it keeps to the game's newest tick from the start.
    pub fn following(self, follower: Follower, is_live: bool) -> Self {
        Self { live: Some(Live::new(follower, is_live)), is_playing: is_live, ..self }
    }

    pub fn playing(self) -> Self {
        Self { is_playing: true, ..self }
    }

    #[cfg(test)]
    pub fn view(&self) -> Option<super::camera::View> {
        self.camera.shown()
    }

    pub fn tick(&self) -> u64 {
        self.inspection.tick()
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        let ctx = ui.ctx().clone();
        let mut presses = Vec::new();
        if self.picker.is_none() {
            widgets::keep_the_keyboard(&ctx);
            presses = widgets::key_presses(&ctx);
        }
        if let Some(tick) = self.loss.as_mut().and_then(Loss::take_in_the_answer)
            && self.awaits_last_chance
        {
            self.inspection.seek(tick);
            ctx.request_repaint();
        }
        self.awaits_last_chance &=
            self.loss.as_ref().is_some_and(Loss::is_searching) && !self.is_playing;
        if !self.awaits_last_chance && std::mem::take(&mut self.is_to_play_on) {
            return self.play_on(shared);
        }
        self.advance(&ctx, shared);

        self.board.take_in(&self.inspection);
        let clicked = controls::show(ui, &self.inspection, &self.board, self.is_playing, shared);
        let clicked =
            clicked.or(self.live.as_ref().and_then(|live| live.show(ui, &self.inspection)));
        presses.extend(clicked.map(KeyPress::once));
        let chosen = self.loss.as_ref().and_then(|loss| loss.show(ui, self.inspection.tick()));
        let pointed = self.timeline.show(ui, &self.inspection, self.board.selected);
        let followed = self.inspector.show(ui, &self.inspection, self.board.selected);
        widgets::board(ui, |ui, response| {
            let view = self.camera.steer(
                response,
                &self.board.size(),
                &[PointerButton::Primary, PointerButton::Middle],
            );
            if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked()) {
                self.board.selected =
                    self.board.agent_near(point, view, &self.inspection).or(self.board.selected);
                ctx.request_repaint();
            }
            let glances = self.inspector.glances();
            self.board.draw(
                &mut Canvas::new(ui, &shared.art, view),
                &self.inspection,
                self.progress,
                glances,
            );
        });
        if let Some((tick, agent)) = pointed.or(followed).or(chosen) {
            self.board.selected = agent.or(self.board.selected);
            self.stop_at(tick);
            ctx.request_repaint();
        }
        self.ask_for_a_file(&ctx, shared);
        if !presses.is_empty() {
            ctx.request_repaint();
        }
        let was_picking = self.picker.is_some();
        let go = presses.into_iter().find_map(|press| self.press(press, shared));
        if !was_picking && self.picker.is_some() {
            open_in_this_frame(&ctx);
        }
        go
    }

    /// Takes in what a running game has written, plays, and does a frame's share of the work.
    fn advance(&mut self, ctx: &Context, shared: &mut Shared) {
        if self.live.as_mut().is_some_and(|live| live.update(ctx, &mut self.inspection)) {
            self.show_another_recording();
        }
        if self.is_playing {
            self.play(ctx.input(|input| input.unstable_dt));
            ctx.request_repaint();
        }
        if let Err(cause) = self.inspection.work() {
            shared.tell(cause.to_string());
        }
        if self.inspection.has_work() {
            ctx.request_repaint();
        }
        self.board.selected =
            self.board.selected.or_else(|| nearest_to_the_player(self.inspection.world()));
    }

    fn show_another_recording(&mut self) {
        self.board = Board::new(&self.inspection, self.board.selected);
        (self.timeline, self.inspector) =
            (Timeline::new(self.inspection.replay()), Inspector::default());
    }

    fn play(&mut self, seconds: f32) {
        self.progress += seconds.min(MOST_SECONDS_A_FRAME) / self.inspection.world().tick_seconds();
        let ticks = (self.progress as u64).min(self.inspection.last_tick() - self.tick());
        if self.inspection.wanted_tick() != self.tick() {
            self.progress = 1.0;
        } else if ticks > 0 {
            self.inspection.seek(self.tick() + ticks);
            self.progress = self.progress.fract();
        } else if self.progress >= 1.0 {
            // Whoever plays to the end of a running game goes on with it.
            self.live.iter_mut().for_each(|live| live.is_on = true);
            (self.is_playing, self.progress) = (self.live.is_some(), 1.0);
        }
    }

    pub fn stop_at(&mut self, tick: u64) {
        self.inspection.head_for(tick);
        (self.is_playing, self.progress) = (false, 1.0);
        (self.awaits_last_chance, self.is_to_play_on) = (false, false);
        self.live.iter_mut().for_each(|live| live.is_on = false);
    }

    fn press(
        &mut self,
        KeyPress { key, modifiers, is_repeat }: KeyPress,
        shared: &mut Shared,
    ) -> Option<Go> {
        let (now, stride) =
            (self.inspection.wanted_tick(), if modifiers.shift { TICKS_A_LEAP } else { 1 });
        let (replay, selected) = (self.inspection.replay(), self.board.selected);
        match key {
            Key::ArrowLeft => self.stop_at(now.saturating_sub(stride)),
            Key::ArrowRight => self.stop_at(now + stride),
            Key::Home => self.stop_at(0),
            Key::End => self.stop_at(u64::MAX),
            Key::Comma | Key::Period => {
                let tick =
                    self.timeline.next_happening(replay, selected?, now, key == Key::Period)?;
                self.stop_at(tick);
            }
            Key::ArrowUp | Key::ArrowDown => {
                self.board.selected = self.timeline.beside(selected, key == Key::ArrowDown)
            }
            _ if let Some(up) = widgets::floors_up(key) => {
                self.board.change_floor(up, &self.inspection)
            }
            _ if is_repeat => {}
            Key::Space | Key::P if self.is_playing => self.stop_at(now),
            Key::Space | Key::P => {
                if now == self.inspection.last_tick() && self.live.is_none() {
                    self.stop_at(0);
                }
                self.is_playing = true;
            }
            Key::L | Key::O if let Some(live) = &mut self.live => {
                let is_another = live.press(key, &mut self.inspection);
                self.is_playing = live.is_on;
                if is_another {
                    self.show_another_recording();
                }
            }
            Key::E => match self.file_to_edit(shared) {
                Ok(file) => return Some(Go::EditBehavior(Box::new(file))),
                Err(cause) => shared.tell(cause),
            },
            Key::A => self.board.shows_all ^= true,
            Key::S => {
                self.stop_at(now);
                self.picker =
                    Some(Picker::new(&shared.folder, &format!("game.{RECORDING_EXTENSION}")));
            }
            Key::Enter if self.awaits_last_chance => self.is_to_play_on = true,
            Key::Enter => return self.play_on(shared),
            Key::Escape | Key::B => return Some(Go::Back),
            _ => OVERLAYS
                .iter()
                .filter(|listed| listed.2 == key)
                .for_each(|listed| self.board.toggle(listed.0)),
        }
        None
    }

    /// Where there is no file yet, it is a copy of the selected agent's behaviour.
    fn file_to_edit(&self, shared: &Shared) -> Result<OpenFile, String> {
        let behavior = self.selected().map(Agent::behavior);
        let saved = self.saved_copies.iter().rfind(|copy| Some(&copy.0) == behavior);
        match (self.named_file.as_ref().or(saved.map(|copy| &copy.1)), behavior) {
            (Some(path), Some(behavior)) if is_a_behavior(path) && !files::is_file(path) => {
                Ok(OpenFile::copy_of(path.clone(), behavior))
            }
            (Some(path), _) => OpenFile::named(path).map_err(|failure| failure.in_full()),
            (None, Some(behavior)) => Ok(OpenFile::copy_of(
                files::unused_name(&shared.folder.join("recorded.toml")),
                behavior,
            )),
            (None, None) => Err(format!(
                "Select the {} whose behaviour you want to edit.",
                self.inspection.noun()
            )),
        }
    }

    /// That file is opened the next time, for the selected agent and any with the same behaviour.
    pub fn remember_copy(&mut self, path: PathBuf) {
        let behavior = self.selected().map(|agent| agent.behavior().clone());
        self.saved_copies.extend(behavior.map(|behavior| (behavior, path)));
    }

    fn play_on(&mut self, shared: &mut Shared) -> Option<Go> {
        if let Some(branch) = self.inspection.branch() {
            return Some(Go::Resume(Box::new(branch)));
        }
        if self.live.is_some() {
            shared.tell(
                "A game that is being followed plays on by itself. L goes to its newest tick."
                    .into(),
            );
            return None;
        }
        match self.inspection.left_to_themselves() {
            Ok(inspection) => {
                *self = Self {
                    is_playing: true,
                    camera: self.camera,
                    named_file: self.named_file.take(),
                    ..Self::new(inspection, self.board.selected)
                };
                shared.tell(
                    "Its game is not here, so the agents go on alone and the targets stand still."
                        .into(),
                );
            }
            Err(cause) => shared.tell(cause.to_string()),
        }
        None
    }

    fn ask_for_a_file(&mut self, ctx: &Context, shared: &mut Shared) {
        let Some(picker) = &mut self.picker else { return };
        let choice = picker.save(ctx, ("Save the recording as", RECORDING_EXTENSION), |path| {
            let written = destination::hand_over(path, self.inspection.save());
            written.map(|()| short_name(path)).map_err(|failure| failure.to_string())
        });
        if !matches!(choice.map(|name| shared.tell(format!("Saved to {name}."))), Choice::Pending) {
            self.picker = None;
        }
    }
}

fn nearest_to_the_player(world: &World) -> Option<AgentId> {
    let player = world.targets().next();
    let is_elsewhere = |agent: &Agent<'_>| {
        player.is_some_and(|(id, _)| world.target_floor(id) != Ok(agent.floor()))
    };
    let gap = |agent: &Agent<'_>| {
        player.map(|(_, player)| agent.position() - player).map_or(0.0, |way| way.x.hypot(way.y))
    };
    let is_nearer = |a: &Agent<'_>, b: &Agent<'_>| {
        is_elsewhere(a).cmp(&is_elsewhere(b)).then(gap(a).total_cmp(&gap(b)))
    };
    world.agents().min_by(is_nearer).map(Agent::id)
}
