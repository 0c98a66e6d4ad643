//! The time that a game gets from each frame.

use eframe::egui::{Context, Event};

/// Stands still while another window has the keyboard.
#[derive(Default)]
pub struct FrameClock {
    last_frame: Option<f64>,
    has_had_focus: bool,
    is_away: bool,
}

impl FrameClock {
    /// The seconds since the last call.
    pub fn advance(&mut self, ctx: &Context) -> f64 {
        ctx.input(|input| {
            for event in &input.events {
                match event {
                    // Without a window manager a new window is told at once that it has no focus.
                    Event::WindowFocused(false) => self.is_away = self.has_had_focus,
                    Event::WindowFocused(true) | Event::Key { pressed: true, .. } => {
                        (self.has_had_focus, self.is_away) = (true, false);
                    }
                    _ => {}
                }
            }
            self.has_had_focus |= input.focused && self.last_frame.is_some();
            let last = self.last_frame.replace(input.time).unwrap_or(input.time);
            if self.is_away { 0.0 } else { input.time - last }
        })
    }

    pub fn is_away(&self) -> bool {
        self.is_away
    }
}
