//! Forms that are built from the schema, and that change a behaviour's values in place.
//!
//! A value is shown in two parts. Most of it is `inline`, as a row of words and small widgets. Its
//! lists of rules, actions and steps are `blocks`, which go under that row.

mod blocks;
mod controls;
mod inline;
mod pickers;
mod rules;
mod settings;

use eframe::egui::{Color32, Frame, Label, RichText, Ui};

pub use controls::compact;
pub use pickers::choose_a_name;

use crate::authoring::{Document, Finding, Path, Step};
use crate::output::printable;
use crate::window::theme;

/// A declared name that is to change, along with its references: its noun, the old and the new.
pub type Renaming = (&'static str, String, String);

pub struct Form<'f> {
    document: &'f Document,
    /// That of the value which is being shown.
    path: Path,
    /// The rule that is unfolded.
    open_rule: &'f mut Option<Path>,
    /// For each finding, whether it has been shown.
    is_reported: Vec<bool>,
    pub renaming: Option<Renaming>,
}

impl<'f> Form<'f> {
    pub fn new(document: &'f Document, path: Path, open_rule: &'f mut Option<Path>) -> Self {
        let is_reported = vec![false; document.findings().len()];
        Self { document, path, open_rule, is_reported, renaming: None }
    }

    fn within<T>(&mut self, step: Step, show: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step);
        let shown = show(self);
        self.path.pop();
        shown
    }

    fn is_inherited(&self) -> bool {
        self.document.is_inherited(&self.path)
    }

    /// Shows the findings about this value that nothing inside it has shown.
    pub fn report(&mut self, ui: &mut Ui) {
        for (finding, is_reported) in self.document.findings().iter().zip(&mut self.is_reported) {
            if finding.path.starts_with(&self.path) && !std::mem::replace(is_reported, true) {
                let (color, words) = (finding_color(finding), printable(&finding.message));
                let frame =
                    Frame::new().fill(color.gamma_multiply(0.14)).corner_radius(5).inner_margin(4);
                frame.show(ui, |ui| {
                    ui.add(Label::new(RichText::new(words).size(12.5).color(color)).wrap())
                });
            }
        }
    }
}

pub fn finding_color(finding: &Finding) -> Color32 {
    if finding.is_error { theme::RED } else { theme::AMBER }
}
