//! The bar that answers "How was I caught?": when the alarm began, and the last chance before that.

use eframe::egui::{Button, Label, Panel, RichText, Ui};
use watchkeep::AgentId;

use crate::background::{Background, Job};
use crate::output::printable;
use crate::recording::inspection::Inspection;
use crate::window::caption::announce;
use crate::window::theme;
use crate::window::widgets::bar_frame;

const POLL_SECONDS: f32 = 0.05;

enum LastChance {
    Sought(Background),
    /// With none, the game could not be saved from any tick.
    Found(Option<u64>),
    Failed(&'static str),
}

pub struct Loss {
    /// The tick in which the alarm began, who raised it, and why.
    alarm: Option<(u64, AgentId, String)>,
    last_chance: LastChance,
}

impl Loss {
    /// Leaves the inspection just before the alarm, until the search has found a better tick.
    pub fn new(inspection: &mut Inspection) -> Option<Self> {
        let history = inspection.game_history.as_ref()?.0.clone();
        let alarm = history.decisive_moment().and_then(|(tick, agent)| {
            inspection.seek(tick);
            Some((tick, agent, printable(&inspection.replay().why(agent).ok()?.summary)))
        });
        inspection.seek(inspection.tick().saturating_sub(1));
        let search = Background::start(Job::LastChance(history.into()));
        Some(Self { alarm, last_chance: LastChance::Sought(search) })
    }

    /// Who raised the alarm.
    pub fn agent(&self) -> Option<AgentId> {
        self.alarm.as_ref().map(|&(_, agent, _)| agent)
    }

    pub fn is_searching(&self) -> bool {
        matches!(self.last_chance, LastChance::Sought(_))
    }

    /// Gives the tick of the last chance, in the one call in which it is found.
    pub fn take_in_the_answer(&mut self) -> Option<u64> {
        let LastChance::Sought(search) = &self.last_chance else { return None };
        let tick = search.result()?.map(|reply| reply.tick);
        self.last_chance = tick.map_or_else(LastChance::Failed, LastChance::Found);
        tick.ok()?
    }

    /// Gives the tick and the agent of a row that was clicked.
    pub fn show(&self, ui: &mut Ui, now: u64) -> Option<(u64, Option<AgentId>)> {
        let (chance, words) = match self.last_chance {
            LastChance::Sought(_) => {
                ui.ctx().request_repaint_after_secs(POLL_SECONDS);
                (None, "Looking for your last chance to get away…")
            }
            LastChance::Found(Some(tick)) => (
                Some(tick),
                "Your last chance to get away. Play on from there, and H gives a hint.",
            ),
            LastChance::Found(None) => (None, "No way to get away was found from any tick."),
            LastChance::Failed(cause) => (None, cause),
        };
        let alarm = self.alarm.as_ref().map(|(tick, _, why)| (Some(*tick), &**why, theme::RED));
        let mut clicked = None;
        Panel::top("loss").frame(bar_frame()).show(ui, |ui| {
            for (tick, words, color) in [(chance, words, theme::TEAL)].into_iter().chain(alarm) {
                announce(ui.ctx(), words);
                ui.horizontal(|ui| {
                    if let Some(tick) = tick {
                        let button = Button::new(format!("Tick {tick}")).selected(tick == now);
                        if ui.add(button.min_size([84.0, 0.0].into())).clicked() {
                            clicked = Some((tick, self.agent()));
                        }
                    }
                    ui.add(Label::new(RichText::new(words).color(color)).truncate());
                });
            }
        });
        clicked
    }
}
