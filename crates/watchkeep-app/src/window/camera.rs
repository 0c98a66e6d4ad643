//! Between the level and the screen. A *spot* is a place in the level, measured in cells.

use eframe::egui::{Event, Key, PointerButton, Pos2, Rect, Response, Vec2, pos2, vec2};
use watchkeep::{Cell, Grid};

use super::widgets::is_a_chord;

const MARGIN: f32 = 14.0;
const LARGEST_FITTED_CELL: f32 = 110.0;
const LARGEST_CELL: f32 = 160.0;
const ZOOM_PER_KEY: f32 = 1.25;
/// How many points of scrolling zoom by a factor of e.
const SCROLL_PER_ZOOM: f32 = 250.0;

pub fn center_of(cell: Cell) -> Pos2 {
    pos2(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
}

/// What a camera looks at.
pub trait Stage {
    /// In cells.
    fn size(&self) -> Vec2;
}

impl Stage for Grid {
    fn size(&self) -> Vec2 {
        vec2(self.width() as f32, self.height() as f32)
    }
}

impl Stage for Vec2 {
    fn size(&self) -> Vec2 {
        *self
    }
}

/// How a level lies on the screen in one frame.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub rect: Rect,
    /// Where the level's top left corner is.
    origin: Pos2,
    /// A cell's side, in points.
    pub cell: f32,
    level_size: Vec2,
}

impl View {
    /// A fixed stage, as large as fits in the middle of the room.
    pub fn of_stage(room: Rect, size: Vec2) -> Self {
        let cell = (room.size() / size).min_elem().max(f32::EPSILON);
        let rect = Rect::from_center_size(room.center(), size * cell);
        Self { rect, origin: rect.min, cell, level_size: size }
    }

    pub fn to_screen(self, spot: Pos2) -> Pos2 {
        self.origin + spot.to_vec2() * self.cell
    }

    pub fn cell_rect(self, cell: Cell) -> Rect {
        Rect::from_center_size(self.to_screen(center_of(cell)), Vec2::splat(self.cell))
    }

    pub fn level_rect(self) -> Rect {
        Rect::from_min_size(self.origin, self.level_size * self.cell)
    }

    pub fn cell_at(self, point: Pos2) -> Cell {
        let spot = ((point - self.origin) / self.cell).floor();
        Cell::new(spot.x as i32, spot.y as i32)
    }

    /// The level's cell under the pointer, if the pointer is on the board.
    pub fn hovered(self, board: &Response) -> Option<Cell> {
        let point =
            board.hover_pos().filter(|&point| self.level_rect().shrink(0.01).contains(point));
        point.map(|point| self.cell_at(point))
    }

    /// The first and last of the level's cells that show.
    pub fn bounds(self) -> (Cell, Cell) {
        let shown = self.rect.intersect(self.level_rect().shrink(self.cell / 4.0));
        (self.cell_at(shown.min), self.cell_at(shown.max))
    }

    /// Whether anything drawn at this spot can show.
    pub fn shows(self, spot: Pos2) -> bool {
        self.rect.expand(2.0 * self.cell).contains(self.to_screen(spot))
    }
}

/// Fits and centres the level until the user zooms.
#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    zoomed_cell: Option<f32>,
    center: Pos2,
    shown: Option<View>,
}

impl Camera {
    pub fn fitted_cell(rect: Rect, stage: &impl Stage) -> f32 {
        let room = (rect.size() - Vec2::splat(2.0 * MARGIN)).max(Vec2::splat(1.0));
        let cell = (room / stage.size()).min_elem().min(LARGEST_FITTED_CELL);
        // Whole points keep the tiles' edges even.
        if cell > 8.0 { cell.floor() } else { cell }
    }

    pub fn view(&self, rect: Rect, stage: &impl Stage) -> View {
        let (fitted, level_size) = (Self::fitted_cell(rect, stage), stage.size());
        let cell = self.zoomed_cell.map_or(fitted, |cell| cell.max(fitted));
        let half = level_size / 2.0;
        let slack = (half - (rect.size() / 2.0 - Vec2::splat(MARGIN)) / cell).max(Vec2::ZERO);
        let center = self.center.to_vec2().clamp(half - slack, half + slack);
        View { rect, origin: (rect.center() - center * cell).round(), cell, level_size }
    }

    /// The view that [`Camera::steer`] last gave, which is the one that the user is looking at.
    pub fn shown(&self) -> Option<View> {
        self.shown
    }

    pub fn close_up(spot: Pos2, cell: f32) -> Self {
        Self { zoomed_cell: Some(cell), center: spot, shown: None }
    }

    /// Moves that share of the way to having the spot in the middle.
    pub fn drift_to(&mut self, spot: Pos2, share: f32) {
        self.center = self.center.lerp(spot, share);
    }

    /// Moves the level by so many points.
    pub fn pan(&mut self, view: View, by: Vec2) {
        self.center = ((view.rect.center() - view.origin - by) / view.cell).to_pos2();
    }

    /// Zooms by the wheel and by `+`, `-` and `0`, and pans by dragging with these buttons.
    pub fn steer(
        &mut self,
        board: &Response,
        stage: &impl Stage,
        pan_buttons: &[PointerButton],
    ) -> View {
        let rect = board.rect;
        let mut factor = 1.0;
        let has_keys = !board.ctx.text_edit_focused();
        board.ctx.input(|input| {
            if board.hovered() {
                factor =
                    input.zoom_delta() * (input.smooth_scroll_delta().y / SCROLL_PER_ZOOM).exp();
            }
            for event in input.events.iter().filter(|_| has_keys && !is_a_chord(input.modifiers)) {
                match event {
                    Event::Key { key: Key::Plus | Key::Equals, pressed: true, .. } => {
                        factor *= ZOOM_PER_KEY
                    }
                    Event::Key { key: Key::Minus, pressed: true, .. } => factor /= ZOOM_PER_KEY,
                    Event::Key { key: Key::Num0, pressed: true, .. } => factor = 0.0,
                    _ => {}
                }
            }
        });
        if factor != 1.0 {
            let (view, anchor) =
                (self.view(rect, stage), board.hover_pos().unwrap_or(rect.center()));
            let cell = (view.cell * factor).min(LARGEST_CELL);
            self.zoomed_cell = (cell > Self::fitted_cell(rect, stage)).then_some(cell);
            if self.zoomed_cell.is_some() {
                let anchored_spot = (anchor - view.origin) / view.cell;
                self.center = (anchored_spot + (rect.center() - anchor) / cell).to_pos2();
            }
        }
        if pan_buttons.iter().any(|&button| board.dragged_by(button)) {
            self.pan(self.view(rect, stage), board.drag_delta());
        }
        *self.shown.insert(self.view(rect, stage))
    }
}
