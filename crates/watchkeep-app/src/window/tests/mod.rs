//! The whole window, driven by clicks and keys with no display.

mod behavior_editor;
mod behaviors;
mod crows;
mod debugger;
mod editor_bindings;
mod editor_files;
mod editor_panels;
mod explain;
mod floors;
mod following;
mod guard_dog;
mod guards;
mod hints;
mod imports;
mod layering;
mod menu;
mod mouse;
mod play;
mod preview;
mod records;
mod saves;
mod solver;
mod tricks;

use std::fs;
use std::path::PathBuf;

use eframe::egui::{
    Event, Key, Modifiers, PointerButton, Pos2, Rect, Role, ViewportEvent, ViewportId,
};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;
use watchkeep::Cell;
use watchkeep_games::sentry::{Game, Move, parse_moves};

use super::app::{App, Screen};
use super::camera::View;
use super::navigation::Go;
use crate::session::Session;
use crate::sound::Sound;
use crate::source::{Need, Opened, Source};

const FRAME_SECONDS: f32 = 0.02;
const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
/// As Linux and Windows report it.
const CTRL: Modifiers = Modifiers::CTRL.plus(Modifiers::COMMAND);
const LEFT: PointerButton = PointerButton::Primary;
const RIGHT: PointerButton = PointerButton::Secondary;

struct Window {
    harness: Harness<'static, Option<App>>,
    folder: TempDir,
}

impl Window {
    /// The files are in the current folder before it opens, with `/` for their line ends.
    fn open(files: &[(&str, &str)], first: impl FnOnce(&TempDir) -> Go) -> Self {
        Self::open_at(FRAME_SECONDS, files, first)
    }

    fn open_at(
        frame_seconds: f32,
        files: &[(&str, &str)],
        first: impl FnOnce(&TempDir) -> Go,
    ) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text.replace('/', "\n")).unwrap();
        }
        let first = first(&folder);
        Self::start(folder, frame_seconds, first, true)
    }

    /// The program ends, and is run again with no arguments.
    fn reopen(mut self) -> Self {
        self.harness.state_mut().as_mut().unwrap().keep_what_is_unsaved();
        Self::start(self.folder, FRAME_SECONDS, Go::Menu, false)
    }

    fn start(folder: TempDir, frame_seconds: f32, first: Go, turn_based: bool) -> Self {
        let mut start = Some((first, folder.path().to_owned()));
        let builder =
            Harness::builder().with_size(super::desktop::SIZE).with_step_dt(frame_seconds);
        let harness = builder.build_ui_state(
            move |ui, app: &mut Option<App>| {
                if let Some((first, folder)) = start.take() {
                    let progress = Some(folder.join(".data/progress.json"));
                    *app = Some(App::new(
                        ui.ctx(),
                        first,
                        turn_based,
                        folder,
                        progress,
                        Sound::default(),
                    ));
                }
                let app = app.as_mut().unwrap();
                app.guard_unsaved_work(ui.ctx());
                app.show(ui);
            },
            None,
        );
        let mut window = Self { harness, folder };
        window.settle();
        window
    }

    fn on(picture: &str, go: fn(Opened) -> Go) -> Self {
        Self::open(&[("level.txt", picture)], |folder| {
            let source = Source::level(&folder.path().join("level.txt")).unwrap();
            go(source.open(Need::Editable).unwrap().0)
        })
    }

    fn settle(&mut self) {
        self.harness.run_steps(4);
    }

    fn wait(&mut self, seconds: f32) {
        self.harness.run_steps((seconds / FRAME_SECONDS) as usize);
    }

    /// For what another thread works out.
    #[track_caller]
    fn wait_for(&mut self, words: &str) {
        for _ in 0..3000 {
            self.harness.step();
            if self.shows(words) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("it never said {words}");
    }

    fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    fn screen(&self) -> &'static str {
        match self.app().screen {
            Screen::Menu(_) => "menu",
            Screen::Play(_) => "play",
            Screen::Crows(_) => "crows",
            Screen::Editor => "editor",
            Screen::Behavior(_) => "behavior",
            Screen::Debugger(_) => "debugger",
            Screen::Explain(_) => "explain",
        }
    }

    fn game(&self) -> &Game {
        self.session().game()
    }

    fn session(&self) -> &Session {
        let Screen::Play(play) = &self.app().screen else {
            panic!("on the {} screen", self.screen())
        };
        play.session()
    }

    fn picture(&self) -> String {
        self.app().editor.as_ref().unwrap().level().to_text().trim_end().replace('\n', "/")
    }

    fn view(&self) -> View {
        match &self.app().screen {
            Screen::Explain(explain) => explain.view().unwrap(),
            Screen::Play(play) => play.view().unwrap(),
            Screen::Debugger(debugger) => debugger.view().unwrap(),
            _ => self.app().editor.as_ref().unwrap().view().unwrap(),
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap().trim_end().replace('\n', "/")
    }

    fn shows(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    fn key(&mut self, key: Key) {
        self.chord(NONE, key);
    }

    fn keys(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.key(key));
    }

    /// Presses the keys for moves such as `RRU.TL`.
    fn play(&mut self, moves: &str) {
        let arrow =
            |way| [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft][way as usize];
        for action in parse_moves(moves).unwrap() {
            match action {
                Move::Wait => self.key(Key::Space),
                Move::Step(way) => self.key(arrow(way)),
                Move::Throw(way) => self.chord(SHIFT, arrow(way)),
                Move::CloseDoors => self.key(Key::C),
                Move::TakeLink => self.key(Key::F),
                Move::Use => self.key(Key::X),
            }
        }
    }

    fn resize(&mut self, size: [f32; 2]) {
        self.harness.set_size(size.into());
        self.settle();
    }

    /// Where the last widget with those words is.
    fn rect_of(&self, words: &str) -> Rect {
        self.harness.query_all_by_label_contains(words).last().expect(words).rect()
    }

    fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Clicks the button whose label is this, or this and its key.
    fn button(&mut self, name: &str) {
        let is_named = |label: &str| {
            label == name || label.rsplit_once(' ').is_some_and(|(start, _)| start == name)
        };
        let buttons = self.harness.query_all_by(|node| {
            node.role() == Role::Button && node.label().is_some_and(|label| is_named(&label))
        });
        buttons.last().unwrap_or_else(|| panic!("no button {name}")).click();
        self.settle();
    }

    fn fill_in(&mut self, label: &str, text: &str) {
        self.harness.get_by_label(label).focus();
        self.settle();
        self.chord(CTRL, Key::A);
        self.harness.event(Event::Text(text.into()));
        self.settle();
    }

    fn point(&self, (x, y): (i32, i32)) -> Pos2 {
        self.view().cell_rect(Cell::new(x, y)).center()
    }

    fn click(&mut self, modifiers: Modifiers, button: PointerButton, cell: (i32, i32)) {
        self.drag(modifiers, button, &[cell]);
    }

    fn drag(&mut self, modifiers: Modifiers, button: PointerButton, cells: &[(i32, i32)]) {
        let points: Vec<_> = cells.iter().map(|&cell| self.point(cell)).collect();
        self.drag_over(modifiers, button, &points);
    }

    fn drag_over(&mut self, modifiers: Modifiers, button: PointerButton, points: &[Pos2]) {
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.harness.hover_at(points[0]);
        self.harness.event_modifiers(event(points[0], true), modifiers);
        points[1..].iter().for_each(|&point| self.harness.hover_at(point));
        self.harness.event_modifiers(event(points[points.len() - 1], false), modifiers);
        self.settle();
    }

    /// Presses the window's own close button, and gives whether the app held the window open.
    fn try_to_close(&mut self) -> bool {
        let viewport = self.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        viewport.events.push(ViewportEvent::Close);
        self.harness.step();
        let commands = &self.harness.output().viewport_output[&ViewportId::ROOT].commands;
        let is_held_open = commands.contains(&eframe::egui::ViewportCommand::CancelClose);
        self.settle();
        is_held_open
    }
}
