//! The debugger's part in following a running game: keeping to its newest tick, and its bar.

use eframe::egui::{Context, Key, Panel, Ui};

use crate::output::printable;
use crate::recording::follow::{FOLLOW_SECONDS, Follower};
use crate::recording::inspection::Inspection;
use crate::window::theme;
use crate::window::widgets::{bar_frame, button};

/// A game writes five times a second. The picture stays a little behind, so that it moves evenly.
const USUAL_LAG_SECONDS: f32 = 0.25;
const MOST_LAG_SECONDS: f32 = 0.8;

pub struct Live {
    follower: Follower,
    /// Whether it keeps to the newest tick.
    pub is_on: bool,
    /// After the file has been replaced: the recording that is not shown.
    other: Option<Inspection>,
    /// Whether that is the one that the file has now.
    shows_earlier: bool,
}

impl Live {
    pub fn new(follower: Follower, is_on: bool) -> Self {
        Self { follower, is_on, other: None, shows_earlier: false }
    }

    /// Returns whether it has put another recording in place of the one that is shown.
    pub fn update(&mut self, ctx: &Context, shown: &mut Inspection) -> bool {
        ctx.request_repaint_after_secs(FOLLOW_SECONDS as f32);
        self.is_on &= !self.shows_earlier;
        let followed = self.other.as_mut().filter(|_| self.shows_earlier).unwrap_or(shown);
        followed.follow(&mut self.follower, ctx.input(|input| input.time));
        let is_another = self.is_on && self.follower.has_new_recording() && self.open_again(shown);
        let ticks_in = |seconds: f32| (seconds / shown.world().tick_seconds()) as u64;
        let (usual, most) = (ticks_in(USUAL_LAG_SECONDS), ticks_in(MOST_LAG_SECONDS).max(1));
        if self.is_on && shown.wanted_tick() + most < shown.last_tick() {
            shown.head_for(shown.last_tick() - usual);
        }
        is_another
    }

    /// L goes to the running game, and O to the other recording. Returns as [`Self::update`] does.
    pub fn press(&mut self, key: Key, shown: &mut Inspection) -> bool {
        let swaps = self.other.is_some() && (key == Key::O || self.shows_earlier);
        if let Some(other) = self.other.as_mut().filter(|_| swaps) {
            std::mem::swap(shown, other);
            self.shows_earlier ^= true;
        }
        self.is_on = key == Key::L || (self.is_on && !swaps);
        swaps | (key == Key::L && self.follower.is_in_trouble() && self.open_again(shown))
    }

    fn open_again(&mut self, shown: &mut Inspection) -> bool {
        let opened = self.follower.open_again();
        opened.map(|new| self.other = Some(std::mem::replace(shown, new))).is_some()
    }

    /// Gives the key that does what was clicked.
    pub fn show(&self, ui: &mut Ui, shown: &Inspection) -> Option<Key> {
        let row = |ui: &mut Ui| {
            let mut clicked =
                ui.add(button("Live", "L").selected(self.is_on)).clicked().then_some(Key::L);
            if self.other.is_some()
                && ui.add(button("Earlier run", "O").selected(self.shows_earlier)).clicked()
            {
                clicked = Some(Key::O);
            }
            let behind =
                (shown.last_tick() - shown.wanted_tick()) as f32 * shown.world().tick_seconds();
            match self.follower.status() {
                _ if self.shows_earlier => {
                    ui.weak("This is what the file had before it was replaced.")
                }
                Some(status) => ui.colored_label(theme::AMBER, printable(&status)),
                None if self.is_on => {
                    ui.weak("Following the game. Scrub back at any time; it runs on.")
                }
                None => ui.weak(format!("{behind:.1} s behind the game.")),
            };
            clicked
        };
        Panel::top("debugger live")
            .frame(bar_frame())
            .show(ui, |ui| ui.horizontal_wrapped(row).inner)
            .inner
    }
}
