//! The bar that lists what a level's reader left out or had to guess.

use eframe::egui::{Align, Label, Layout, Panel, RichText, ScrollArea, Ui};

use super::theme;
use super::widgets::bar_frame;
use crate::output::{counted, printable};

const MOST_LISTED: usize = 100;
/// About four lines. More are scrolled.
const MOST_HEIGHT: f32 = 76.0;

/// Shows nothing if there are no warnings. Its button empties the list.
pub fn bar(ui: &mut Ui, warnings: &mut Vec<String>) {
    if warnings.is_empty() {
        return;
    }
    let list = |ui: &mut Ui, warnings: &[String]| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for warning in warnings.iter().take(MOST_LISTED) {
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
            }
            ui.vertical(|ui| {
                let area = ScrollArea::vertical().auto_shrink([false, true]);
                area.max_height(MOST_HEIGHT).show(ui, |ui| list(ui, warnings));
            });
        });
    });
}
