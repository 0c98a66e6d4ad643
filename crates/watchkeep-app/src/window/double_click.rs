//! Keeps the second click of a double click from landing on what the first click uncovered, such as
//! the editor's board behind a dialog's button.

use eframe::egui::{Context, Event, Plugin, PointerButton, Pos2, RawInput, Ui};

/// The longest double click that desktops allow by default, in seconds and in points.
const MOST_SECONDS: f64 = 0.5;
const MOST_POINTS: f32 = 6.0;

/// To be called when what lies under the pointer changes. It does nothing unless a click caused that.
pub fn ignore_second_click(ctx: &Context) {
    ctx.with_plugin(|filter: &mut ClickFilter| filter.is_on = true);
}

#[derive(Default)]
pub struct ClickFilter {
    /// When and where the last click ended, unless a key has been pressed since.
    last_click: Option<(f64, Pos2)>,
    is_on: bool,
    drops_a_click: bool,
}

impl Plugin for ClickFilter {
    fn debug_name(&self) -> &'static str {
        "ClickFilter"
    }

    /// The filter goes by the last frame's time, so frames have to come until the time is up.
    fn on_end_pass(&mut self, ui: &mut Ui) {
        let now = ui.input(|input| input.time);
        if self.is_on && self.last_click.is_some_and(|(time, _)| now - time < MOST_SECONDS) {
            ui.ctx().request_repaint_after_secs(0.05);
        }
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        // Events have no times. These came after the last frame began, however long that took.
        let earliest = ctx.input(|input| input.time);
        let now = input.time.unwrap_or(earliest);
        let is_close = |(time, place): (f64, Pos2), pos: Pos2| {
            earliest - time < MOST_SECONDS && place.distance(pos) <= MOST_POINTS
        };
        input.events.retain(|event| match *event {
            Event::PointerButton { button: PointerButton::Primary, pressed: true, pos, .. } => {
                self.drops_a_click =
                    self.is_on && self.last_click.is_some_and(|click| is_close(click, pos));
                !self.drops_a_click
            }
            Event::PointerButton { button: PointerButton::Primary, pos, .. } => {
                (self.last_click, self.is_on) = (Some((now, pos)), false);
                !std::mem::take(&mut self.drops_a_click)
            }
            Event::Key { pressed: true, .. } => {
                self.last_click = None;
                true
            }
            _ => true,
        });
    }
}
