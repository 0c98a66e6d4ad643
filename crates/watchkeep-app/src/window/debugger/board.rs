//! Draws one floor in one tick of a recording: the library's overlays, among a game's own art if it is ours.

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Stroke, Vec2, pos2, vec2};
use watchkeep::{Agent, AgentId, FloorId, Glance, Overlay, Verdict};
use watchkeep_games::crows::{Sky, VIEW_HEIGHT};
use watchkeep_games::history::Match;
use watchkeep_games::sentry::{Game, Mood, is_camera};
use watchkeep_levels::Marker;

use crate::recording::inspection::Inspection;
use crate::window::art::Sprite;
use crate::window::camera::{View, center_of};
use crate::window::canvas::{Canvas, Pose};
use crate::window::figures::{self, Guise, Stance};
use crate::window::overlay::{Projection, color};
use crate::window::{crows, props, terrain, theme};
use crate::words::floor_label;

const CLICK_WITHIN: f32 = 24.0;
/// With more agents than this, only the selected one's knowledge is drawn.
const MOST_SHOWN: usize = 300;
const MOST_SPRITES: usize = 20_000;
const SKY: Color32 = Color32::from_rgb(0x6f, 0x9f, 0xc8);

pub struct Board {
    pub selected: Option<AgentId>,
    /// Whether overlays are drawn for the others too.
    pub shows_all: bool,
    hidden: Vec<Overlay>,
    /// What is looked at, in the host's units. It only grows, so that the view holds still.
    area: Rect,
    /// A cell's side in those units.
    unit: f32,
    /// How many cells wide a tile is. Bodies and labels are sized in tiles.
    tile: f32,
    /// The floor that is shown.
    floor: FloorId,
    /// Whom it last followed, and to which floor. It follows again when either changes, so that
    /// the user can look at another floor meanwhile.
    followed: Option<(Option<AgentId>, FloorId)>,
}

impl Board {
    pub fn new(inspection: &Inspection, selected: Option<AgentId>) -> Self {
        let unit = 2.0 * inspection.world().cell_center(Default::default()).x;
        let mut board = Self {
            selected,
            shows_all: true,
            hidden: Vec::new(),
            area: Rect::NOTHING,
            unit,
            tile: inspection.world().subdivision() as f32,
            floor: FloorId::GROUND,
            followed: None,
        };
        board.take_in(inspection);
        board
    }

    /// Goes to the floor of the selected agent, or with none to that of the first target, and widens
    /// the area to hold every body.
    pub fn take_in(&mut self, inspection: &Inspection) {
        let world = inspection.world();
        let of_agent = self.selected.and_then(|id| world.agent(id).ok()).map(Agent::floor);
        let of_target = || world.target_floor(world.targets().next()?.0).ok();
        let followed = of_agent.or_else(of_target).map(|floor| (self.selected, floor));
        if let Some((_, floor)) = followed.filter(|_| followed != self.followed) {
            self.floor = floor;
        }
        self.followed = followed;
        // The host may have added the floor in a later tick.
        self.floor = world.floors().take_while(|&it| it <= self.floor).last().unwrap_or_default();
        let Ok(floor) = world.floor(self.floor) else { return };
        let (min, max) = floor.bounds();
        let area = Rect::from_min_max(pos2(min.x, min.y), pos2(max.x, max.y));
        self.area = match inspection.game() {
            Some(Match::Crows(_)) => {
                Rect::from_x_y_ranges(area.x_range(), 0.0..=VIEW_HEIGHT as f32)
            }
            _ if inspection.world().grid().is_some() => area,
            _ if self.area.contains_rect(area) => self.area,
            _ => self.area.union(area.expand(self.unit + area.size().max_elem() / 10.0)),
        };
    }

    pub fn floor(&self) -> usize {
        self.floor.number() as usize
    }

    pub fn change_floor(&mut self, up: isize, inspection: &Inspection) {
        self.floor = FloorId::new(self.floor().saturating_add_signed(up) as u32);
        self.take_in(inspection);
    }

    /// In cells.
    pub fn size(&self) -> Vec2 {
        self.area.size() / self.unit
    }

    pub fn shows(&self, overlay: Overlay) -> bool {
        !self.hidden.contains(&overlay)
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        if self.hidden.extract_if(.., |hidden| *hidden == overlay).count() == 0 {
            self.hidden.push(overlay);
        }
    }

    pub fn agent_near(&self, point: Pos2, view: View, inspection: &Inspection) -> Option<AgentId> {
        let gap = |agent: Agent<'_>| {
            (agent.id(), view.to_screen(self.spot(agent.position())).distance(point))
        };
        let near = inspection
            .world()
            .agents()
            .filter(|agent| agent.floor() == self.floor)
            .map(gap)
            .filter(|&(_, gap)| gap < CLICK_WITHIN.max(view.cell * self.tile * 0.7));
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }

    /// `progress`, from 0 to 1, is how far our own figures have come from the tick before.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        inspection: &Inspection,
        progress: f32,
        glances: &[Glance],
    ) {
        self.take_in(inspection);
        let (world, view) = (inspection.world(), canvas.view);
        let Ok(floor) = world.floor(self.floor) else { return };
        let corner = |cell: watchkeep::Cell| {
            let at = self.area.min + center_of(cell).to_vec2() * self.unit;
            watchkeep::Vec2::new(at.x, at.y)
        };
        let shown = (corner(view.bounds().0), corner(view.bounds().1));
        let is_crowded = world.agents().nth(MOST_SHOWN).is_some();
        let only = self.selected.filter(|_| is_crowded || !self.shows_all);
        for overlay in Overlay::all().filter(|&overlay| self.shows(overlay)) {
            match (overlay, inspection.game()) {
                (Overlay::Map, Some(Match::Sentry(game))) => draw_level(canvas, game, self.floor()),
                (Overlay::Map, Some(Match::Crows(_))) => {
                    canvas.fill(Pos2::ZERO, self.size().to_pos2(), SKY)
                }
                (Overlay::Bodies, Some(Match::Sentry(_))) => {
                    draw_figures(canvas, inspection, self.floor, progress)
                }
                (Overlay::Bodies, Some(Match::Crows(waves))) => draw_flock(canvas, waves.sky()),
                _ => floor
                    .shapes(overlay, shown, only)
                    .iter()
                    .for_each(|shape| self.projection().draw(canvas, shape)),
            }
        }
        self.name_the_floor(canvas, inspection);
        let selected = self.selected.and_then(|id| world.agent(id).ok());
        if let Some(agent) = selected.filter(|agent| agent.floor() == self.floor) {
            let spot = self.spot(on_its_way(
                inspection,
                agent.id().number() as usize,
                agent.position(),
                progress,
            ));
            let radius =
                (view.cell * self.tile * 0.72).max(if world.grid().is_some() { 7.0 } else { 16.0 });
            canvas.painter().circle_stroke(
                view.to_screen(spot),
                radius,
                Stroke::new(2.0, theme::TEXT),
            );
            let is_bound_here = agent.destination_floor().is_none_or(|it| it == self.floor);
            if let Some(point) =
                agent.sent_to().filter(|_| is_bound_here && self.shows(Overlay::Paths))
            {
                let center = view.to_screen(self.spot(point));
                canvas.painter().circle_stroke(center, radius / 2.0, Stroke::new(2.0, theme::TEAL));
            }
            if self.shows(Overlay::Sight) && progress >= 1.0 {
                glances.iter().for_each(|glance| self.draw_glance(canvas, spot, glance));
            }
        }
    }

    fn name_the_floor(&self, canvas: &mut Canvas, inspection: &Inspection) {
        let label = match inspection.game() {
            Some(Match::Sentry(game)) if self.floor() < game.level().floors().len() => {
                floor_label(game.level(), self.floor())
            }
            _ => (inspection.world().floors().len() > 1).then(|| format!("Floor {}", self.floor())),
        };
        if let Some(label) = label {
            let (corner, font) =
                (canvas.view.rect.min + vec2(8.0, 5.0), FontId::proportional(15.0));
            canvas.painter().text(corner, Align2::LEFT_TOP, label, font, theme::AMBER);
        }
    }

    pub fn projection(&self) -> Projection {
        Projection { origin: self.area.min, unit: self.unit, tile: self.tile }
    }

    fn spot(&self, at: watchkeep::Vec2) -> Pos2 {
        self.projection().spot(at)
    }

    /// A line to a target that is seen, or that only a wall hides.
    fn draw_glance(&self, canvas: &mut Canvas, eye: Pos2, glance: &Glance) {
        let (view, shift) = (canvas.view, self.area.min.to_vec2() / self.unit);
        let ends = [eye, center_of(glance.at) - shift].map(|spot| view.to_screen(spot));
        match glance.verdict {
            Verdict::Seen if ends[0].distance(ends[1]) < view.rect.width() / 2.0 => {
                canvas.painter().line_segment(ends, Stroke::new(1.5, theme::RED));
            }
            Verdict::Blocked(cell) => {
                canvas.painter().extend(eframe::egui::Shape::dashed_line(
                    &ends,
                    Stroke::new(1.5, theme::DIM),
                    5.0,
                    5.0,
                ));
                canvas.outline(cell, theme::RED);
            }
            _ => {}
        }
    }
}

fn on_its_way(
    inspection: &Inspection,
    place: usize,
    to: watchkeep::Vec2,
    progress: f32,
) -> watchkeep::Vec2 {
    // Whoever has taken a link does not glide there.
    let from = inspection.came_from().get(place).filter(|&&from| (to - from).length() < 1.5);
    from.map_or(to, |&from| from + (to - from) * progress)
}

fn draw_level(canvas: &mut Canvas, game: &Game, number: usize) {
    let Some(floor) = game.level().floors().get(number) else { return };
    terrain::draw(canvas, floor);
    props::draw(canvas, game.level(), number, Some(game));
    floor.alarms().for_each(|alarm| figures::bell(canvas, center_of(alarm), None));
    floor.cells_of(Marker::Gem).for_each(|gem| figures::gem(canvas, center_of(gem), 0.0));
}

fn draw_figures(canvas: &mut Canvas, inspection: &Inspection, floor: FloorId, progress: f32) {
    let (world, view) = (inspection.world(), canvas.view);
    let stance = |place: usize, to: watchkeep::Vec2| {
        let at = on_its_way(inspection, place, to, progress);
        Stance { faces_left: to.x < at.x, ..Stance::at(pos2(at.x, at.y)) }
    };
    let guise = match inspection.game() {
        Some(Match::Sentry(game)) => Guise::of_the_thief(game),
        _ => Guise::Usual,
    };
    // The other targets are oil lamps.
    let thief = world.targets().next().filter(|&(id, _)| world.target_floor(id) == Ok(floor));
    if let Some((_, position)) = thief {
        figures::thief(canvas, Stance { guise, ..stance(world.agents().count(), position) });
    }
    for (place, sentry) in world.agents().enumerate().filter(|(_, it)| it.floor() == floor) {
        let stance = Stance {
            faces_left: sentry.intent().facing.x < 0.0,
            lens: is_camera(sentry).then(|| figures::gaze_of(sentry)),
            guise: Guise::of(sentry),
            ..stance(place, sentry.position())
        };
        if view.shows(stance.spot) {
            let mood = Mood::of(sentry);
            figures::sentry(canvas, stance, mood);
            figures::bubble(canvas, stance.spot, mood, 1.0);
            figures::meter(canvas, stance.spot, figures::suspicion_of(sentry), mood);
            figures::badge(canvas, stance.spot + vec2(-0.4, 0.36), theme::DIM, &place.to_string());
        }
    }
}

fn draw_flock(canvas: &mut Canvas, sky: &Sky) {
    let view = canvas.view;
    let objects =
        sky.objects().map(|(_, object)| (object, pos2(object.position().x, object.position().y)));
    for (object, spot) in objects.filter(|&(_, spot)| view.shows(spot)).take(MOST_SPRITES) {
        if let Some(mind) = sky.mind(object) {
            let fill = color(mind.behavior().color_of(mind.state()));
            canvas.sprite(Sprite::Disc, spot, Pose::tinted(40.0, fill));
        }
        crows::draw_object(canvas, sky, object, spot);
    }
}
