//! A picture of what the `sight` table lets an agent see.

use eframe::egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Sense, Stroke, Ui, Vec2, pos2, vec2,
};

use crate::authoring::Value;
use crate::window::theme;

const HEIGHT: f32 = 132.0;
const LEGEND_WIDTH: f32 = 118.0;
const SLICES: u16 = 48;

pub fn show(ui: &mut Ui, sight: &Value) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 7.0, theme::NIGHT);
    let number = |table: &Value, key: &str| table.get(key)?.number().map(|it| it as f32);
    let (range, angle) =
        (number(sight, "range").unwrap_or(f32::INFINITY), number(sight, "angle").unwrap_or(360.0));
    let wide = sight
        .get("peripheral")
        .and_then(|it| Some((number(it, "angle")?, number(it, "range").unwrap_or(range))));
    let within = |key: &str, angle: f32| number(sight, key).map(|reach| (angle, reach));
    let parts = [
        ("keep_range", within("keep_range", angle), theme::STONE),
        ("peripheral", wide, theme::ICE),
        ("range", Some((angle, range)), theme::AMBER),
        ("near", within("near", angle), theme::RED),
        ("dark_range", within("dark_range", angle), theme::VIOLET),
        ("touch", within("touch", 360.0), theme::TEAL),
    ];
    let parts = Vec::from_iter(
        parts.into_iter().filter_map(|(name, part, color)| Some((name, part?, color))),
    );

    // The scale changes only in steps, so that a cone is seen to grow under its slider.
    let farthest =
        parts.iter().map(|part| part.1.1).filter(|it| it.is_finite()).fold(0.0, f32::max);
    let cells = std::iter::successors(Some(6.0_f32), |cells| Some(cells * 2.0))
        .find(|&it| it >= farthest)
        .unwrap_or(6.0);
    let stage = rect.with_max_x(rect.right() - LEGEND_WIDTH).shrink(6.0);
    let is_round = parts.iter().any(|&(name, (angle, _), _)| name != "touch" && angle > 200.0);
    let (eye, radius) = match is_round {
        true => (stage.center(), stage.height() / 2.0),
        false => (stage.center_bottom() - vec2(0.0, 10.0), stage.height() - 10.0),
    };
    let stage_painter = ui.painter_at(stage.expand(5.0));
    for ring in 1..=6_u8 {
        stage_painter.circle_stroke(
            eye,
            radius * f32::from(ring) / 6.0,
            Stroke::new(1.0, theme::WALL),
        );
    }
    let (font, left) = (FontId::proportional(12.0), stage.right() + 16.0);
    for (&(name, (angle, reach), color), row) in parts.iter().zip(0_u8..) {
        sector(
            &stage_painter,
            eye,
            angle,
            (radius * reach / cells).clamp(0.0, stage.width()),
            color,
        );
        let at = pos2(left, rect.top() + 13.0 + 17.0 * f32::from(row));
        painter.circle_filled(at, 4.0, color);
        painter.text(at + vec2(9.0, 0.0), Align2::LEFT_CENTER, name, font.clone(), theme::DIM);
    }
    painter.circle_filled(eye, 4.0, theme::TEXT);
    let scale = format!("A ring is {}", crate::words::counted(cells / 6.0, "cell"));
    painter.text(
        pos2(left - 4.0, rect.bottom() - 5.0),
        Align2::LEFT_BOTTOM,
        scale,
        font,
        theme::STONE,
    );
}

/// It points up.
fn sector(painter: &Painter, eye: Pos2, degrees: f32, radius: f32, color: Color32) {
    let way = |slice: u16| {
        (degrees.clamp(0.0, 360.0) * (f32::from(slice) / f32::from(SLICES) - 0.5) - 90.0)
            .to_radians()
    };
    let mut rim = Vec::from_iter((0..=SLICES).map(|slice| eye + Vec2::angled(way(slice)) * radius));
    let mut fan = Mesh::default();
    [eye]
        .iter()
        .chain(&rim)
        .for_each(|&point| fan.colored_vertex(point, color.gamma_multiply(0.16)));
    (1..=u32::from(SLICES)).for_each(|slice| fan.add_triangle(0, slice, slice + 1));
    painter.add(fan);
    rim.extend([eye, rim[0]].into_iter().filter(|_| degrees < 360.0));
    painter.line(rim, Stroke::new(1.2, color));
}
