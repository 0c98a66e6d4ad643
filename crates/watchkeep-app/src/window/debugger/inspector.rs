//! The side panel: all about the selected agent in the current tick.

use eframe::egui::{Button, Grid, Label, Panel, Rect, RichText, ScrollArea, Sense, Ui, lerp, vec2};
use watchkeep::{Agent, AgentId, Explanation, Glance, NetReading};

use super::diagram::Diagram;
use crate::output::printable;
use crate::recording::inspection::Inspection;
use crate::recording::profile::Profile;
use crate::recording::why_not::WhyNot;
use crate::window::theme;
use crate::window::widgets::bar_frame;

const WIDTH: f32 = 360.0;

#[derive(Default)]
pub struct Inspector {
    /// The selected agent's explanation, with the tick, the agent and the replay's version that it is for.
    why: Option<((u64, AgentId, u64), Explanation)>,
    /// The state that the user has asked about, and the answer for that explanation.
    asked_state: Option<String>,
    why_not: Option<WhyNot>,
    diagram: Diagram,
}

impl Inspector {
    /// What the selected agent saw, or failed to see.
    pub fn glances(&self) -> &[Glance] {
        self.why.as_ref().map_or(&[], |(_, why)| &why.glances)
    }

    /// Gives the tick and the agent of a cause that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        inspection: &Inspection,
        selected: Option<AgentId>,
    ) -> Option<(u64, Option<AgentId>)> {
        let (replay, wanted) =
            (inspection.replay(), selected.map(|id| (inspection.tick(), id, inspection.version())));
        // Nobody looks or thinks in a winning turn, so there is nothing to explain.
        let wanted = wanted.filter(|_| !inspection.is_at_the_win());
        if self.why.as_ref().map(|(asked, _)| *asked) != wanted {
            self.why = wanted.and_then(|wanted| Some((wanted, replay.why(wanted.1).ok()?)));
            self.why_not = None;
        }
        let agent = selected.and_then(|id| replay.world().agent(id).ok());
        if self.why_not.as_ref().map(|it| &it.state) != self.asked_state.as_ref() {
            let asked = agent.zip(self.asked_state.as_deref());
            self.why_not = asked.and_then(|(agent, state)| WhyNot::new(replay, agent, state).ok());
        }
        let contents = |ui: &mut Ui| {
            let Some((agent, (_, why))) = agent.zip(self.why.as_ref()) else {
                let noun = inspection.noun();
                ui.weak(match selected {
                    _ if inspection.is_at_the_win() => format!(
                        "The thief has the gem. The game ends before any {noun} acts in this tick."
                    ),
                    Some(id) => format!("There is no {noun} {} in this tick.", id.number()),
                    None => format!("No {noun} is selected."),
                });
                return None;
            };
            ui.label(RichText::new(printable(&why.summary)).size(16.0));
            section(ui, "Agent", &Profile::new(agent, replay).lines());
            ask_why_not(ui, agent, &mut self.asked_state);
            for line in self.why_not.iter().flat_map(WhyNot::lines) {
                ui.label(RichText::new(printable(&line)).size(13.5));
            }
            why.nets.iter().for_each(|net| net_bars(ui, net));
            let sight: Vec<_> = why.glances.iter().map(|glance| glance.text.clone()).collect();
            section(ui, "Sight", &sight);
            section(ui, "Sight of other agents", &why.glances_at_agents);
            let clicked = causes(ui, why);
            section(
                ui,
                "Rules in this tick",
                &why.rules.iter().map(|rule| rule.text.clone()).collect::<Vec<_>>(),
            );
            heading(ui, "States");
            self.diagram.show(ui, agent);
            let suspicion = agent
                .suspicion()
                .map(|suspicion| format!("Suspicion: {:.0} of 100", suspicion * 100.0));
            section(
                ui,
                "Memory",
                &suspicion.into_iter().chain(why.memories.clone()).collect::<Vec<_>>(),
            );
            section(ui, "Timers", &why.timers);
            clicked
        };
        let panel = Panel::right("inspector").frame(bar_frame()).resizable(false).exact_size(WIDTH);
        panel
            .show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, contents).inner)
            .inner
    }
}

fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(2.0);
    ui.label(RichText::new(title).size(13.0).color(theme::AMBER));
}

fn small(text: &str) -> RichText {
    RichText::new(printable(text)).size(13.5).weak()
}

fn section(ui: &mut Ui, title: &str, lines: &[String]) {
    if !lines.is_empty() {
        heading(ui, title);
        lines.iter().for_each(|line| _ = ui.label(small(line)));
    }
}

/// A button for each state. A second click withdraws the question.
fn ask_why_not(ui: &mut Ui, agent: Agent<'_>, asked: &mut Option<String>) {
    heading(ui, "Why not another state? Click one");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding = vec2(6.0, 1.0);
        for state in agent.behavior().states() {
            let is_asked = asked.as_deref() == Some(state);
            let button =
                Button::new(RichText::new(printable(state)).size(13.0)).small().selected(is_asked);
            if ui.add(button).clicked() {
                *asked = (!is_asked).then(|| state.into());
                ui.ctx().request_repaint();
            }
        }
    });
}

/// Each bar grows from the middle of its range, which is 0 to the net.
fn net_bars(ui: &mut Ui, net: &NetReading) {
    heading(ui, &printable(&format!("Net \"{}\", when it last ran", net.name)));
    Grid::new(("net", &net.name)).spacing([10.0, 0.0]).min_row_height(18.0).show(ui, |ui| {
        for (way, values, color) in
            [("in", &net.inputs, theme::ICE), ("out", &net.outputs, theme::AMBER)]
        {
            for value in values {
                ui.label(small(&format!("{way}  {}", value.name)));
                let (track, _) = ui.allocate_exact_size(vec2(150.0, 9.0), Sense::hover());
                ui.painter().rect_filled(track, 2.0, theme::RAISED);
                let (low, high) = (*value.range.start(), *value.range.end());
                let share =
                    value.value.map_or(0.5, |it| ((it - low) / (high - low)).clamp(0.0, 1.0));
                let (end, middle) = (lerp(track.x_range(), share), track.center().x);
                let bar = Rect::from_x_y_ranges(
                    end.min(middle) - 1.0..=end.max(middle) + 1.0,
                    track.y_range(),
                );
                ui.painter().rect_filled(bar, 2.0, color);
                ui.label(small(&crate::words::net_value(value)));
                ui.end_row();
            }
        }
    });
}

fn causes(ui: &mut Ui, why: &Explanation) -> Option<(u64, Option<AgentId>)> {
    let mut clicked = None;
    if !why.causes.is_empty() {
        heading(ui, "Causes, the newest first. Click one to go there");
    }
    for cause in &why.causes {
        let line = Label::new(small(&format!("Tick {}: {}", cause.tick, cause.text)))
            .sense(Sense::click());
        if ui.add(line).on_hover_cursor(eframe::egui::CursorIcon::PointingHand).clicked() {
            clicked = Some((cause.tick, Some(cause.agent)));
        }
    }
    clicked
}
