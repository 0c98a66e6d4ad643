//! The chart as something to click, drag and zoom.

use eframe::egui::emath::TSTransform;
use eframe::egui::{
    Align2, CursorIcon, FontId, Id, PointerButton, Pos2, Rect, Response, Role, Sense, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::command::{Command, Naming};
use super::form::finding_color;
use super::selection::Selection;
use crate::authoring::{Document, Graph, Owner};
use crate::output::printable;
use crate::window::state_chart::{Look, Mark, StateChart, arrowhead};
use crate::window::theme;

const MARGIN: Vec2 = vec2(22.0, 14.0);
const LARGEST_FIT: f32 = 1.25;
/// If the chart with its conditions would have to be smaller than this, it is shown without them.
const SMALLEST_LABELLED_FIT: f32 = 0.68;
const SCROLL_PER_ZOOM: f32 = 300.0;
const HANDLE: f32 = 18.0;

#[derive(Default)]
pub struct ChartPanel {
    /// Without the conditions, and with them.
    charts: [Option<StateChart>; 2],
    /// Whether the user wants every arrow's conditions. Until they say, it depends on the room.
    pub wants_labels: Option<bool>,
    has_labels: bool,
    /// `None` while the whole chart is fitted to the panel.
    pub view: Option<TSTransform>,
}

/// One frame of the panel.
struct Frame<'f> {
    ui: &'f Ui,
    chart: &'f StateChart,
    view: TSTransform,
    pointer: Option<Pos2>,
    commands: &'f mut Vec<Command>,
}

impl ChartPanel {
    pub fn has_labels(&self) -> bool {
        self.has_labels
    }

    fn chart(&mut self, ui: &Ui, graph: &Graph, has_labels: bool) -> &StateChart {
        let slot = &mut self.charts[usize::from(has_labels)];
        slot.take_if(|chart| chart.graph() != graph);
        slot.get_or_insert_with(|| StateChart::new(ui.painter(), graph, has_labels))
    }

    pub fn show(
        &mut self,
        (ui, board): (&Ui, &Response),
        document: &Document,
        selection: &Selection,
        is_active: &dyn Fn(&str) -> bool,
        commands: &mut Vec<Command>,
    ) {
        let (graph, room) = (document.graph(), board.rect.shrink2(MARGIN));
        self.has_labels = self.wants_labels.unwrap_or_else(|| {
            self.chart(ui, graph, true).fitted(room, LARGEST_FIT).scaling >= SMALLEST_LABELLED_FIT
        });
        let fitted = self.chart(ui, graph, self.has_labels).fitted(room, LARGEST_FIT);
        let size = self.chart(ui, graph, self.has_labels).size();
        let view = self.steer(board, fitted, size);
        let chart = self.chart(ui, graph, self.has_labels);
        let pointer = ui.ctx().pointer_latest_pos().filter(|&point| board.rect.contains(point));
        let mut frame = Frame { ui, chart, view, pointer, commands };

        let mut look = look(chart, document, selection, is_active);
        let (hovered_node, dragged) = frame.nodes();
        let is_over_a_title = hovered_node.is_some();
        let near = pointer.filter(|_| !is_over_a_title && board.hovered());
        let arrow =
            near.and_then(|point| chart.arrow_at(view.inverse() * point, 7.0 / view.scaling));
        let source = hovered_node.or(selection.owner.as_ref().and_then(|owner| graph.find(owner)));
        look.picked =
            (0..graph.arrows.len()).filter(|&it| Some(graph.arrows[it].from) == source).collect();
        if let Some(arrow) = arrow {
            look.picked = vec![arrow];
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        frame.background(board, arrow);
        chart.paint(&ui.painter_at(board.rect), view, &look);

        dragged.into_iter().for_each(|node| frame.show_move(node));
        (0..graph.nodes.len()).for_each(|node| frame.handle(node, source == Some(node)));
        look.selected_arrow.into_iter().for_each(|arrow| frame.tip(arrow, selection));
    }

    /// Zooms by the wheel, and pans by dragging the background.
    fn steer(&mut self, board: &Response, fitted: TSTransform, size: Vec2) -> TSTransform {
        let mut view = self.view.unwrap_or(fitted);
        let zoom = |input: &eframe::egui::InputState| {
            input.zoom_delta() * (input.smooth_scroll_delta().y / SCROLL_PER_ZOOM).exp()
        };
        if let Some(anchor) = board.ctx.pointer_latest_pos().filter(|_| board.contains_pointer()) {
            let scaling =
                (view.scaling * board.ctx.input(zoom)).clamp(fitted.scaling.min(0.3), 2.5);
            if board.ctx.input(zoom) != 1.0 {
                view = TSTransform::new(anchor - (view.inverse() * anchor) * scaling, scaling);
                self.view = Some(view);
            }
        }
        if board.dragged() {
            view.translation += board.drag_delta();
            self.view = Some(view);
        }
        // Some of the chart always stays in the panel.
        let room = board.rect.shrink(board.rect.size().min_elem() / 4.0);
        view.translation =
            view.translation.max(room.min.to_vec2() - size * view.scaling).min(room.max.to_vec2());
        self.view = self.view.and(Some(view));
        view
    }
}

fn look(
    chart: &StateChart,
    document: &Document,
    selection: &Selection,
    is_active: &dyn Fn(&str) -> bool,
) -> Look {
    let mark = |owner: &Owner| {
        let path = owner.path();
        let findings = document.findings().iter().filter(|finding| finding.path.starts_with(&path));
        Mark {
            is_active: matches!(owner, Owner::State(name) if is_active(name)),
            is_selected: selection.owner.as_ref() == Some(owner),
            is_inherited: document.is_inherited(&path),
            finding: findings.max_by_key(|finding| finding.is_error).map(finding_color),
        }
    };
    let Graph { nodes, arrows } = chart.graph();
    let is_of_the_rule =
        |target: &Vec<_>| selection.rule.as_ref().is_some_and(|rule| target.starts_with(rule));
    Look {
        marks: nodes.iter().map(|node| mark(&node.owner)).collect(),
        picked: Vec::new(),
        selected_arrow: arrows.iter().position(|arrow| arrow.targets.iter().any(is_of_the_rule)),
    }
}

impl Frame<'_> {
    fn owner(&self, node: usize) -> Owner {
        self.chart.graph().nodes[node].owner.clone()
    }

    fn name(&self, node: usize) -> String {
        self.owner(node).name().into()
    }

    fn state_under_pointer(&self) -> Option<usize> {
        self.chart.state_at(self.view.inverse() * self.pointer?)
    }

    fn widget(&self, rect: Rect, label: String) -> Response {
        let response = self.ui.interact(rect, Id::unique(&label), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, printable(&label)));
        response
    }

    /// Gives the node that is pointed at, and the one that is being dragged.
    fn nodes(&mut self) -> (Option<usize>, Option<usize>) {
        let (mut hovered, mut dragged) = (None, None);
        for node in 0..self.chart.graph().nodes.len() {
            let owner = self.owner(node);
            let label = format!("The {} {}", owner.noun(), owner.name());
            let response = self.widget(self.view * self.chart.title_rect(node), label);
            let is_state = matches!(owner, Owner::State(_));
            hovered = hovered.or(response.contains_pointer().then_some(node));
            dragged = dragged
                .or((is_state && response.dragged_by(PointerButton::Primary)).then_some(node));
            if response.clicked() || response.secondary_clicked() || response.drag_started() {
                self.commands.push(Command::Select(Some(owner.clone())));
            }
            if response.double_clicked() {
                self.commands.push(Command::AskName(Naming::Rename(owner.clone())));
            }
            if is_state
                && response.drag_stopped_by(PointerButton::Primary)
                && let Some(parent) = self.new_parent(node)
            {
                self.commands.push(Command::Nest(self.name(node), parent.map(|it| self.name(it))));
            }
            response.context_menu(|ui| self.commands.extend(node_menu(ui, &owner)));
        }
        (hovered, dragged)
    }

    /// Where the node would go if it were dropped now. `None` if it would stay where it is.
    fn new_parent(&self, node: usize) -> Option<Option<usize>> {
        let (graph, parent) = (self.chart.graph(), self.state_under_pointer());
        let is_itself = parent.is_some_and(|parent| graph.chain(parent).any(|it| it == node));
        (self.pointer.is_some() && !is_itself && parent != graph.nodes[node].parent)
            .then_some(parent)
    }

    fn background(&mut self, board: &Response, arrow: Option<usize>) {
        let state = self.state_under_pointer();
        match arrow.map(|arrow| &self.chart.graph().arrows[arrow]) {
            Some(arrow) if board.clicked() => {
                self.commands.push(Command::Reveal(arrow.targets[0].clone()))
            }
            None if board.double_clicked() => {
                let parent = state.map(|it| self.name(it));
                self.commands.push(Command::AskName(Naming::NewState { parent, from: None }));
            }
            None if board.clicked() => {
                self.commands.push(Command::Select(state.map(|it| self.owner(it))))
            }
            _ => {}
        }
    }

    /// Shows a state on its way into another, or out of its parent.
    fn show_move(&self, node: usize) {
        let (Some(pointer), parent) = (self.pointer, self.new_parent(node)) else { return };
        let words = match parent {
            Some(Some(parent)) => format!("{} into {}", self.name(node), self.name(parent)),
            Some(None) => format!("{} to the top level", self.name(node)),
            None => "Drop it on a state to nest it".into(),
        };
        parent.flatten().into_iter().for_each(|parent| self.outline(parent));
        self.ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        self.caption(pointer, &words);
    }

    /// The dot from which a new transition is dragged.
    fn handle(&mut self, node: usize, is_shown: bool) {
        let center = (self.view * self.chart.title_rect(node)).right_center();
        let label =
            format!("Drag a transition from the {} {}", self.owner(node).noun(), self.name(node));
        let response = self.widget(Rect::from_center_size(center, Vec2::splat(HANDLE)), label);
        if is_shown || response.hovered() || response.dragged() {
            let radius = if response.hovered() { 7.5 } else { 5.5 };
            self.ui.painter().circle(center, radius, theme::TEAL, Stroke::new(1.5, theme::NIGHT));
        }
        self.show_arrow(&response, center, "to a new state");
        if response.drag_stopped() && self.pointer.is_some() {
            self.commands.push(match self.state_under_pointer() {
                Some(to) => Command::Connect(self.owner(node), self.name(to)),
                None => Command::AskName(Naming::NewState {
                    parent: None,
                    from: Some(self.owner(node)),
                }),
            });
        }
        response
            .on_hover_cursor(CursorIcon::Crosshair)
            .on_hover_text("Drag to another state to add a rule that enters it");
    }

    /// The head of the selected arrow, which can be dragged to another state.
    fn tip(&mut self, arrow: usize, selection: &Selection) {
        let center = self.view * self.chart.tip(arrow);
        let response = self.widget(
            Rect::from_center_size(center, Vec2::splat(HANDLE)),
            "The head of the selected arrow".into(),
        );
        self.ui.painter().circle_stroke(center, 7.0, Stroke::new(1.5, theme::TEAL));
        let arrow = &self.chart.graph().arrows[arrow];
        self.show_arrow(&response, (self.view * self.chart.title_rect(arrow.from)).center(), "");
        let target = arrow
            .targets
            .iter()
            .find(|it| selection.rule.as_ref().is_some_and(|rule| it.starts_with(rule)));
        if response.drag_stopped()
            && let Some((to, target)) = self.state_under_pointer().zip(target)
        {
            self.commands.push(Command::Redirect(target.clone(), self.name(to)));
        }
        response.on_hover_cursor(CursorIcon::Grab).on_hover_text("Drag to another state");
    }

    /// While the handle is dragged. The words say what a drop on the background does.
    fn show_arrow(&self, handle: &Response, from: Pos2, otherwise: &str) {
        let Some(pointer) = self.pointer.filter(|_| handle.dragged()) else { return };
        self.ui.painter().line_segment([from, pointer], Stroke::new(2.0, theme::TEAL));
        arrowhead(self.ui.painter(), &[from, pointer], 11.0, theme::TEAL);
        match self.state_under_pointer() {
            Some(state) => self.outline(state),
            None => self.caption(pointer, otherwise),
        }
    }

    fn outline(&self, node: usize) {
        let rect = (self.view * self.chart.node_rect(node)).expand(2.0);
        self.ui.painter().rect_stroke(rect, 9.0, Stroke::new(2.5, theme::ICE), StrokeKind::Outside);
    }

    fn caption(&self, pointer: Pos2, words: &str) {
        let (painter, font) = (self.ui.painter(), FontId::proportional(13.0));
        let text = painter.layout_no_wrap(printable(words), font, theme::TEXT);
        let rect = Align2::LEFT_TOP.anchor_size(pointer + vec2(16.0, 14.0), text.size());
        if !words.is_empty() {
            painter.rect_filled(rect.expand(4.0), 5.0, theme::DEEP_TEAL);
            painter.galley(rect.min, text, theme::TEXT);
        }
    }
}

/// What can be done to a node, as buttons.
pub fn node_menu(ui: &mut Ui, owner: &Owner) -> Option<Command> {
    let mut commands = vec![("Rename", Command::AskName(Naming::Rename(owner.clone())))];
    if let Owner::State(name) = owner {
        let parent = Some(name.clone());
        commands.push(("Begin here", Command::MakeInitial(name.clone())));
        commands.push(("Add inside", Command::AskName(Naming::NewState { parent, from: None })));
    }
    commands.push(("Delete", Command::Remove(owner.clone())));
    commands
        .into_iter()
        .filter(|(name, _)| ui.button(*name).clicked())
        .last()
        .map(|(_, command)| command)
}
