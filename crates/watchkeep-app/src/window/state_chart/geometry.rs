//! Where the states and arrows of a chart lie, and what they say.

use eframe::egui::emath::TSTransform;
use eframe::egui::{Color32, FontId, Painter, Pos2, Rect, Vec2, vec2};

use super::layout::Layout;
use crate::authoring::{Arrow, Graph, Node, Owner};
use crate::output::printable;

pub(super) const NAME_SIZE: f32 = 15.0;
pub(super) const NOTE_SIZE: f32 = 11.0;
pub(super) const LABEL_SIZE: f32 = 11.5;
const LONGEST_TEXT: usize = 26;
const MOST_LABEL_LINES: usize = 3;

/// A graph that has been laid out. Its units are points at the usual zoom.
#[derive(Default)]
pub struct StateChart {
    pub(super) graph: Graph,
    pub(super) layout: Layout,
    /// Whether the layout leaves room for the arrows' conditions.
    pub(super) has_labels: bool,
    /// For each node, the size of its name and note.
    pub(super) titles: Vec<Vec2>,
    /// For each arrow, as short straight pieces.
    pub(super) curves: Vec<Vec<Pos2>>,
}

impl StateChart {
    /// The painter measures the texts.
    pub fn new(painter: &Painter, graph: &Graph, has_labels: bool) -> Self {
        let measure = |text: String, size: f32| {
            painter.layout_no_wrap(text, FontId::proportional(size), Color32::WHITE).size()
        };
        let title = |node: &Node| {
            let name = measure(shortened(node.owner.name()), NAME_SIZE);
            let note = note(node).map_or(Vec2::ZERO, |note| measure(note, NOTE_SIZE));
            vec2((name.x + 36.0).max(note.x + 16.0), name.y + note.y + 11.0)
        };
        let label = |arrow| {
            if has_labels { measure(label(arrow), LABEL_SIZE) + vec2(6.0, 2.0) } else { Vec2::ZERO }
        };
        let titles = Vec::from_iter(graph.nodes.iter().map(title));
        let layout = Layout::new(graph, &titles, &Vec::from_iter(graph.arrows.iter().map(label)));
        let curves = layout.routes.iter().map(|route| rounded(&route.points)).collect();
        Self { graph: graph.clone(), layout, has_labels, titles, curves }
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn size(&self) -> Vec2 {
        self.layout.size
    }

    /// Shows all of it in the middle of the room, enlarged at most so many times.
    pub fn fitted(&self, room: Rect, most: f32) -> TSTransform {
        let scaling =
            (room.size() / self.size().max(Vec2::splat(1.0))).min_elem().clamp(0.02, most);
        TSTransform::new(room.center().to_vec2() - self.size() * scaling / 2.0, scaling)
    }

    pub fn node_rect(&self, node: usize) -> Rect {
        self.layout.boxes[node]
    }

    /// All of a plain state, or the top of one that has others in it.
    pub fn title_rect(&self, node: usize) -> Rect {
        let rect = self.node_rect(node);
        rect.with_max_y(rect.top() + self.titles[node].y)
    }

    /// The innermost state there.
    pub fn state_at(&self, point: Pos2) -> Option<usize> {
        let is_state = |&node: &usize| matches!(self.graph.nodes[node].owner, Owner::State(_));
        let around =
            (0..self.graph.nodes.len()).filter(|&node| self.node_rect(node).contains(point));
        around.filter(is_state).max_by_key(|&node| self.graph.chain(node).count())
    }

    /// The arrow whose line or label is nearest, if it is within that distance.
    pub fn arrow_at(&self, point: Pos2, within: f32) -> Option<usize> {
        let gap = |arrow: usize| {
            let to_piece = |ends: &[Pos2]| {
                let along = ends[1] - ends[0];
                let share = (point - ends[0]).dot(along) / along.length_sq().max(f32::EPSILON);
                point.distance(ends[0] + along * share.clamp(0.0, 1.0))
            };
            let label = Rect::from_center_size(self.layout.routes[arrow].label, vec2(50.0, 14.0));
            let to_label = if self.has_labels { label.distance_to_pos(point) } else { f32::MAX };
            self.curves[arrow].windows(2).map(to_piece).fold(to_label, f32::min)
        };
        let near =
            (0..self.curves.len()).map(|arrow| (gap(arrow), arrow)).filter(|it| it.0 <= within);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, arrow)| arrow)
    }

    pub fn tip(&self, arrow: usize) -> Pos2 {
        self.curves[arrow].last().copied().unwrap_or_default()
    }
}

pub(super) fn shortened(text: &str) -> String {
    let text = printable(text);
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// The small line under a node's name.
pub(super) fn note(node: &Node) -> Option<String> {
    let shared = matches!(node.owner, Owner::Shared(_)).then(|| "shared rules".to_owned());
    let first = node.first.as_ref().map(|list| format!("first: {}", shortened(list)));
    let notes = Vec::from_iter(
        [shared, first, node.resumes.then(|| "resumes".into())].into_iter().flatten(),
    );
    (!notes.is_empty()).then(|| notes.join(", "))
}

pub(super) fn label(arrow: &Arrow) -> String {
    let mut lines =
        Vec::from_iter(arrow.label.iter().take(MOST_LABEL_LINES).map(|it| shortened(it)));
    lines.extend(arrow.label.is_empty().then(|| "always".into()));
    lines.extend((arrow.label.len() > MOST_LABEL_LINES).then(|| "and more".into()));
    lines.extend((arrow.targets.len() > 1).then(|| format!("or {} more", arrow.targets.len() - 1)));
    lines.join("\n")
}

/// Rounds off the corners, by Chaikin's method. The ends stay where they are.
fn rounded(points: &[Pos2]) -> Vec<Pos2> {
    (0..3).fold(points.to_vec(), |points, _| {
        let cuts = points
            .windows(2)
            .flat_map(|ends| [0.25, 0.75].map(|share| ends[0].lerp(ends[1], share)));
        points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect()
    })
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Context, RawInput};
    use watchkeep_games::builtin;

    use super::*;
    use crate::authoring::Document;

    fn chart_of(text: &str, has_labels: bool) -> StateChart {
        let (document, mut chart) = (Document::new(text.into(), "".into(), Vec::new()), None);
        Context::default()
            .run_ui(RawInput::default(), |ui| {
                chart = Some(StateChart::new(ui.painter(), document.graph(), has_labels))
            })
            .drop_without_applying_deltas();
        chart.unwrap()
    }

    #[test]
    fn boxes_nest_without_overlap_and_arrows_end_at_their_states() {
        let ring =
            |index| format!("states.s{index}.rules = [{{ enter = 's{}' }}]\n", (index + 1) % 200);
        let many = String::from_iter((0..200).map(ring));
        let odd = "[states]\na = { parent = 'b', rules = [{ enter = 'a' }, { enter = 'c' }] }\nb.parent = 'a'\n\
            c.rules = [{ enter = 'e' }]\nd.parent = 'c'\ne = { parent = 'd', rules = [{ enter = 'c' }, { enter = 'a' }] }";
        let shipped = builtin::behavior_names().into_iter().filter_map(builtin::behavior_named);
        let shipped = Vec::from_iter(shipped.map(|it| it.source().to_owned()));
        for (text, has_labels) in shipped
            .iter()
            .map(String::as_str)
            .chain([&*many, odd])
            .flat_map(|it| [(it, true), (it, false)])
        {
            let chart = chart_of(text, has_labels);
            let Graph { nodes, arrows } = chart.graph();
            for (index, node) in nodes.iter().enumerate() {
                let rect = chart.node_rect(index);
                let room =
                    node.parent.map_or(Rect::from_min_size(Pos2::ZERO, chart.size()), |it| {
                        chart.node_rect(it)
                    });
                assert!(room.expand(0.1).contains_rect(rect), "{node:?}");
                let mut others =
                    chart.graph().children(node.parent).filter(|&other| other != index);
                assert!(others.all(|other| !chart.node_rect(other).intersects(rect)), "{node:?}");
            }
            for (arrow, curve) in arrows.iter().zip(&chart.curves) {
                for (node, end) in [(arrow.from, curve[0]), (arrow.to, curve[curve.len() - 1])] {
                    assert!(chart.node_rect(node).distance_to_pos(end) < 1.0, "{arrow:?}");
                }
            }
        }
    }
}
