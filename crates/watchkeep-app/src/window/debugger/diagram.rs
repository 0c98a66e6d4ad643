//! The selected agent's state chart, with its active states lit.

use eframe::egui::{Sense, Ui, vec2};
use watchkeep::{Agent, Behavior};

use crate::authoring::{Graph, Owner};
use crate::window::state_chart::{Look, Mark, StateChart};
use crate::window::theme;

const MARGIN: f32 = 6.0;
const LARGEST_ZOOM: f32 = 0.9;
const MOST_HEIGHT: f32 = 420.0;

#[derive(Default)]
pub struct Diagram {
    /// With the behaviour that it was laid out for.
    chart: Option<(Behavior, StateChart)>,
}

impl Diagram {
    /// Pointing at a state shows the conditions on its arrows.
    pub fn show(&mut self, ui: &mut Ui, agent: Agent<'_>) {
        let behavior = agent.behavior();
        self.chart.take_if(|(known, _)| known != behavior);
        let lay_out = || {
            (behavior.clone(), StateChart::new(ui.painter(), &Graph::of_behavior(behavior), false))
        };
        let (_, chart) = self.chart.get_or_insert_with(lay_out);

        let zoom = ((ui.available_width() - 2.0 * MARGIN) / chart.size().x).min(LARGEST_ZOOM);
        let height = (chart.size().y * zoom + 2.0 * MARGIN).min(MOST_HEIGHT);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let (view, Graph { nodes, arrows }) =
            (chart.fitted(rect.shrink(MARGIN), LARGEST_ZOOM), chart.graph());
        let pointed = response.hover_pos().and_then(|point| chart.state_at(view.inverse() * point));
        let is_active =
            |owner: &Owner| matches!(owner, Owner::State(name) if agent.is_in_state(name));
        let look = Look {
            marks: nodes
                .iter()
                .map(|node| Mark { is_active: is_active(&node.owner), ..Mark::default() })
                .collect(),
            picked: (0..arrows.len())
                .filter(|&arrow| Some(arrows[arrow].from) == pointed)
                .collect(),
            selected_arrow: None,
        };
        ui.painter().rect_filled(rect, 6.0, theme::NIGHT);
        chart.paint(ui.painter(), view, &look);
    }
}
