//! A lane for each agent, with its states as bands and what happened to it as marks.

use std::collections::BTreeMap;

use eframe::egui::{
    Align2, Color32, FontId, Panel, Rangef, Rect, Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo,
    pos2, vec2,
};
use watchkeep::{AgentId, Behavior, Cause, CauseKind, Replay, Subject};

use crate::output::printable;
use crate::recording::inspection::Inspection;
use crate::window::overlay::color;
use crate::window::theme;
use crate::window::widgets::bar_frame;

const LANE: f32 = 20.0;
const MOST_LANES: usize = 6;
const NAMES: f32 = 84.0;
const HOVER_WITHIN: f32 = 4.0;
const MOST_HOVERED: usize = 5;
/// While the replay learns more, the lanes are made again so often.
const REFRESH_SECONDS: f64 = 0.25;

pub struct Timeline {
    /// Each with its first behaviour.
    agents: Vec<(AgentId, Behavior)>,
    /// Those that have been looked at.
    lanes: BTreeMap<AgentId, Vec<Cause>>,
    /// The agent whose lane was last scrolled into view.
    followed: Option<AgentId>,
    /// The inspection's version when the lanes were made, and the time then.
    made: (u64, f64),
}

/// Between ticks and the screen.
#[derive(Clone, Copy)]
struct Scale {
    first: u64,
    last: u64,
    across: Rangef,
}

impl Scale {
    fn x(self, tick: u64) -> f32 {
        self.across.min
            + self.across.span()
                * ((tick - self.first) as f32 / (self.last - self.first).max(1) as f32)
    }

    fn tick(self, x: f32) -> u64 {
        let share = ((x - self.across.min) / self.across.span()).clamp(0.0, 1.0);
        self.first + (f64::from(share) * (self.last - self.first) as f64).round() as u64
    }
}

impl Timeline {
    pub fn new(replay: &Replay) -> Self {
        let agents = replay.agents().map(|(id, behavior)| (id, behavior.clone())).collect();
        Self { agents, lanes: BTreeMap::new(), followed: None, made: (0, f64::MIN) }
    }

    /// The agent in the next lane down or up.
    pub fn beside(&self, agent: Option<AgentId>, is_down: bool) -> Option<AgentId> {
        let (place, count) = (self.place_of(agent).unwrap_or(0), self.agents.len());
        Some(
            self.agents
                [(place + count + usize::from(is_down) * 2).checked_sub(1)?.checked_rem(count)?]
            .0,
        )
    }

    /// The nearest later or earlier tick in which something happened to the agent.
    pub fn next_happening(
        &mut self,
        replay: &Replay,
        agent: AgentId,
        now: u64,
        is_later: bool,
    ) -> Option<u64> {
        let mut ticks = self
            .lanes
            .entry(agent)
            .or_insert_with(|| replay.timeline(agent))
            .iter()
            .map(|cause| cause.tick);
        if is_later { ticks.find(|&tick| tick > now) } else { ticks.rfind(|&tick| tick < now) }
    }

    /// Gives the tick that is pointed at, and the agent whose lane was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        inspection: &Inspection,
        selected: Option<AgentId>,
    ) -> Option<(u64, Option<AgentId>)> {
        let now = ui.input(|input| input.time);
        if self.made.0 != inspection.version() {
            if now >= self.made.1 + REFRESH_SECONDS || !inspection.has_work() {
                let (followed, made) = (self.followed, (inspection.version(), now));
                *self = Self { followed, made, ..Self::new(inspection.replay()) };
            }
            ui.ctx().request_repaint();
        }
        let height = LANE * self.agents.len().clamp(1, MOST_LANES) as f32;
        let mut area = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        if std::mem::replace(&mut self.followed, selected) != selected
            && let Some(place) = self.place_of(selected)
        {
            area =
                area.vertical_scroll_offset((LANE * (place as f32 + 0.5) - height / 2.0).max(0.0));
        }
        let panel =
            Panel::bottom("timeline").frame(bar_frame()).resizable(false).exact_size(height + 20.0);
        let lanes = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            area.show_rows(ui, LANE, self.agents.len(), |ui, rows| {
                rows.filter_map(|row| self.lane(ui, row, inspection, selected)).last()
            })
        };
        let pointed = panel.show(ui, lanes).inner.inner;
        // A lane that is clicked is in view already.
        self.followed = pointed.and_then(|(_, agent)| agent).or(self.followed);
        pointed
    }

    fn place_of(&self, agent: Option<AgentId>) -> Option<usize> {
        self.agents.binary_search_by_key(&agent?, |(id, _)| *id).ok()
    }

    fn lane(
        &mut self,
        ui: &mut Ui,
        row: usize,
        inspection: &Inspection,
        selected: Option<AgentId>,
    ) -> Option<(u64, Option<AgentId>)> {
        let ((id, behavior), replay) = (&self.agents[row], inspection.replay());
        let causes = self.lanes.entry(*id).or_insert_with(|| replay.timeline(*id));
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), LANE), Sense::hover());
        let response = ui.interact(rect, ui.scope_id().with(id), Sense::CLICK | Sense::DRAG);
        let name = match replay.name_of(Subject::Agent(*id)) {
            Some(name) => format!("{} {}", id.number(), printable(name)),
            None => format!("{} {}", inspection.noun(), id.number()),
        };
        response
            .widget_info(|| WidgetInfo::labeled(Role::Slider, true, format!("Timeline of {name}")));

        let across = Rangef::new(rect.left() + NAMES, rect.right() - 14.0);
        let scale = Scale { first: replay.first_tick(), last: inspection.last_tick(), across };
        let ink = if selected == Some(*id) { theme::TEXT } else { theme::STONE };
        ui.painter().with_clip_rect(rect.with_max_x(across.min - 4.0)).text(
            rect.left_center(),
            Align2::LEFT_CENTER,
            name,
            FontId::proportional(13.5),
            ink,
        );
        let now = replay.world().agent(*id).map_or(behavior, |agent| agent.behavior());
        draw_causes(
            ui,
            causes,
            [now, behavior],
            scale,
            rect.y_range().shrink(2.0),
            selected == Some(*id),
        );
        ui.painter().vline(
            scale.x(inspection.wanted_tick()),
            rect.y_range(),
            Stroke::new(2.0, theme::TEXT),
        );

        if let Some(pointer) = response.hover_pos() {
            let near = causes
                .iter()
                .filter(|cause| (scale.x(cause.tick) - pointer.x).abs() <= HOVER_WITHIN);
            let lines: Vec<_> = near
                .take(MOST_HOVERED)
                .map(|cause| format!("Tick {}: {}", cause.tick, printable(&cause.text)))
                .collect();
            if !lines.is_empty() {
                response.clone().on_hover_text_at_pointer(lines.join("\n"));
            }
        }
        let pointer = response.interact_pointer_pos()?;
        let is_on_the_name = pointer.x < across.min && !response.dragged();
        Some((if is_on_the_name { inspection.tick() } else { scale.tick(pointer.x) }, Some(*id)))
    }
}

/// A state has its colour in the first of the `behaviors` that has such a state.
fn draw_causes(
    ui: &Ui,
    causes: &[Cause],
    behaviors: [&Behavior; 2],
    scale: Scale,
    down: Rangef,
    is_selected: bool,
) {
    let painter = ui.painter();
    let mut bands = causes
        .iter()
        .filter(|cause| cause.state.is_some() || cause.kind == CauseKind::Removal)
        .peekable();
    while let Some(Cause { tick, state: Some(state), .. }) = bands.next() {
        let end = bands.peek().map_or(scale.across.max + 4.0, |next| scale.x(next.tick));
        let band = Rect::from_x_y_ranges(scale.x(*tick)..=end, down);
        let behavior = behaviors[usize::from(!behaviors[0].states().any(|it| it == state))];
        let fill =
            color(behavior.color_of(state)).gamma_multiply(if is_selected { 0.62 } else { 0.36 });
        painter.rect_filled(band, 0.0, fill);
        if band.width() > 7.0 * state.len() as f32 + 8.0 {
            painter.text(
                band.left_top() + vec2(5.0, -1.0),
                Align2::LEFT_TOP,
                printable(state),
                FontId::proportional(11.5),
                theme::TEXT,
            );
        }
    }
    let mut last = (f32::MIN, Color32::TRANSPARENT);
    for cause in causes {
        let ink = match cause.kind {
            CauseKind::State | CauseKind::Removal => continue,
            CauseKind::Sighting => theme::RED,
            CauseKind::Noise | CauseKind::OpenDoor | CauseKind::Lead => theme::AMBER,
            CauseKind::Report | CauseKind::Tip => theme::ICE,
            CauseKind::Order => theme::TEAL,
            _ => theme::DIM,
        };
        let x = scale.x(cause.tick);
        // In a long recording many fall on one point.
        if x - last.0 >= 1.0 || (ink != last.1 && ink != theme::DIM) {
            painter.circle(pos2(x, down.max - 2.0), 2.5, ink, Stroke::new(1.0, theme::NIGHT));
            last = (x, ink);
        }
    }
}
