//! The bar that lists what a level's reader left out or had to guess.

use eframe::egui::style::ScrollStyle;
use eframe::egui::{Align, Label, Layout, Panel, RichText, ScrollArea, Ui};

use super::caption::announce;
use super::double_click::ignore_second_click;
use super::theme;
use super::widgets::bar_frame;
use crate::output::printable;
use crate::words::counted;

const MOST_LISTED: usize = 100;
/// Of the window's height. More lines are scrolled.
const MOST_SHARE: f32 = 0.18;

/// Shows nothing if there are no warnings. Its button empties the list.
pub fn bar(ui: &mut Ui, warnings: &mut Vec<String>) {
    if warnings.is_empty() {
        return;
    }
    let list = |ui: &mut Ui, warnings: &[String]| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for warning in warnings.iter().take(MOST_LISTED) {
            announce(ui.ctx(), warning);
            let words = RichText::new(printable(warning)).size(14.0).color(theme::AMBER);
            ui.add(Label::new(words).wrap());
        }
        if warnings.len() > MOST_LISTED {
            ui.weak(format!("and {} more", warnings.len() - MOST_LISTED));
        }
    };
    Panel::top("warnings").frame(bar_frame()).resizable(false).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            if ui.button(format!("Hide {}", counted(warnings.len(), "warning"))).clicked() {
                warnings.clear();
                ignore_second_click(ui.ctx());
            }
            ui.vertical(|ui| {
                ui.spacing_mut().scroll = ScrollStyle::solid();
                let height = ui.ctx().content_rect().height() * MOST_SHARE;
                let area = ScrollArea::vertical().auto_shrink([false, true]);
                area.max_height(height)
                    .min_scrolled_height(height)
                    .show(ui, |ui| list(ui, warnings));
            });
        });
    });
}
