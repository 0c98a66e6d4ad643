//! The farm behind the crows: layers that scroll more slowly the farther off they are.

use std::f64::consts::TAU;

use eframe::egui::{Color32, Mesh, Pos2, pos2, vec2};

use super::moment::STAGE;
use crate::window::art::Sprite;
use crate::window::canvas::{Canvas, Pose};

/// Every layer repeats after this many pixels, as the usual world does.
const PERIOD: f64 = 1280.0;

const HIGH_SKY: Color32 = Color32::from_rgb(0x6f, 0xb4, 0xe6);
const LOW_SKY: Color32 = Color32::from_rgb(0xff, 0xe8, 0xbd);
const SUN: Color32 = Color32::from_rgb(0xff, 0xf6, 0xd6);

/// A sprite, its x along the layer, and its size.
type Prop = (Sprite, f32, f32);

struct Layer {
    /// How far it scrolls for each pixel flown.
    pace: f64,
    /// The mean height of its skyline, and how far that rises and falls.
    level: f32,
    relief: f32,
    /// At the skyline and at the bottom of the view.
    colors: [Color32; 2],
    props: &'static [Prop],
}

const LAYERS: [Layer; 4] = [
    Layer {
        pace: 0.12,
        level: 352.0,
        relief: 34.0,
        colors: [Color32::from_rgb(0xb4, 0xc4, 0xdd), Color32::from_rgb(0xdc, 0xdf, 0xd0)],
        props: &[],
    },
    Layer {
        pace: 0.3,
        level: 398.0,
        relief: 15.0,
        colors: [Color32::from_rgb(0xa5, 0xcc, 0x92), Color32::from_rgb(0xc4, 0xd6, 0x8e)],
        props: &[
            (Sprite::Poplar, 60.0, 30.0),
            (Sprite::Poplar, 74.0, 36.0),
            (Sprite::Poplar, 88.0, 28.0),
            (Sprite::Mill, 250.0, 64.0),
            (Sprite::Oak, 470.0, 28.0),
            (Sprite::Farmhouse, 700.0, 32.0),
            (Sprite::Poplar, 724.0, 32.0),
            (Sprite::Oak, 980.0, 26.0),
            (Sprite::Oak, 1010.0, 32.0),
        ],
    },
    Layer {
        pace: 0.6,
        level: 440.0,
        relief: 4.0,
        colors: [Color32::from_rgb(0xe9, 0xcd, 0x72), Color32::from_rgb(0xd9, 0xae, 0x4e)],
        props: &[
            (Sprite::Oak, 40.0, 62.0),
            (Sprite::Haystack, 170.0, 30.0),
            (Sprite::Haystack, 200.0, 22.0),
            (Sprite::Silo, 432.0, 96.0),
            (Sprite::Barn, 486.0, 88.0),
            (Sprite::Cow, 590.0, 30.0),
            (Sprite::Cow, 642.0, 26.0),
            (Sprite::Poplar, 838.0, 76.0),
            (Sprite::Farmhouse, 900.0, 78.0),
            (Sprite::Oak, 975.0, 68.0),
            (Sprite::Haystack, 1140.0, 28.0),
        ],
    },
    Layer {
        pace: 1.0,
        level: 470.0,
        relief: 0.0,
        colors: [Color32::from_rgb(0x6a, 0xb0, 0x5c), Color32::from_rgb(0x4c, 0x98, 0x55)],
        props: &[
            (Sprite::Scarecrow, 160.0, 62.0),
            (Sprite::Cow, 720.0, 48.0),
            (Sprite::Scarecrow, 1000.0, 56.0),
        ],
    },
];

/// x, y, size and pace.
const CLOUDS: [(f32, f32, f32, f64); 6] = [
    (60.0, 215.0, 110.0, 0.08),
    (520.0, 250.0, 90.0, 0.08),
    (900.0, 190.0, 120.0, 0.08),
    (300.0, 95.0, 190.0, 0.2),
    (720.0, 135.0, 150.0, 0.2),
    (1120.0, 70.0, 210.0, 0.2),
];

/// Where something at `x` on a layer is in the view. It comes round well outside the left edge.
fn scrolled(x: f32, scroll: f64) -> f32 {
    (f64::from(x) + scroll + 200.0).rem_euclid(PERIOD) as f32 - 200.0
}

pub fn draw(canvas: &mut Canvas, flown: f64) {
    band(canvas, [0.0, STAGE.x].map(|x| pos2(x, 0.0)), 390.0, [HIGH_SKY, LOW_SKY]);
    canvas.sprite(Sprite::Glow, pos2(130.0, 280.0), Pose::tinted(330.0, SUN.gamma_multiply(0.8)));
    canvas.sprite(Sprite::Disc, pos2(130.0, 280.0), Pose::tinted(58.0, SUN));
    for (x, y, size, pace) in CLOUDS {
        let pose = Pose::tinted(size, Color32::WHITE.gamma_multiply(0.45 + 2.0 * pace as f32));
        canvas.sprite(Sprite::Cloud, pos2(scrolled(x, flown * pace), y), pose);
    }
    for layer in &LAYERS {
        layer.draw(canvas, flown * layer.pace);
    }
    // Corn and fence take turns along the near edge.
    for section in 0..40_u8 {
        let sprite = if (section / 10) % 2 == 0 { Sprite::Corn } else { Sprite::Fence };
        canvas.sprite(
            sprite,
            pos2(scrolled(32.0 * f32::from(section), flown), 464.0),
            Pose::sized(32.0),
        );
    }
}

impl Layer {
    fn height_at(&self, x: f64) -> f32 {
        let wave =
            |cycles: f64, phase: f64| (x / PERIOD * TAU * cycles + phase * self.pace).sin() as f32;
        self.level
            + self.relief * (0.6 * wave(2.0, 9.0) + 0.3 * wave(5.0, 20.0) + 0.1 * wave(11.0, 4.0))
    }

    fn draw(&self, canvas: &mut Canvas, scroll: f64) {
        let skyline = (0..=80_u8).map(|step| f32::from(step) * STAGE.x / 80.0);
        let skyline: Vec<_> =
            skyline.map(|x| pos2(x, self.height_at(f64::from(x) - scroll))).collect();
        // The line smooths the edge of the band.
        let (view, edge) = (canvas.view, (2.0, self.colors[0]));
        canvas.painter().line(skyline.iter().map(|&spot| view.to_screen(spot)).collect(), edge);
        band(canvas, skyline, STAGE.y, self.colors);

        for &(sprite, x, size) in self.props {
            let spot = pos2(scrolled(x, scroll), self.height_at(x.into()) + 4.0 - size / 2.0);
            canvas.sprite(sprite, spot, Pose::sized(size));
            if sprite == Sprite::Mill {
                let angle = (scroll * 0.04).rem_euclid(TAU) as f32;
                canvas.sprite(
                    Sprite::Sails,
                    spot - vec2(0.0, 0.16 * size),
                    Pose { angle, ..Pose::sized(0.85 * size) },
                );
            }
        }
    }
}

/// Fills from a line down to `bottom`, fading from one colour to the other.
fn band(
    canvas: &mut Canvas,
    top: impl IntoIterator<Item = Pos2>,
    bottom: f32,
    colors: [Color32; 2],
) {
    let mut mesh = Mesh::default();
    for (spot, column) in top.into_iter().zip(0_u32..) {
        mesh.colored_vertex(canvas.view.to_screen(spot), colors[0]);
        mesh.colored_vertex(canvas.view.to_screen(pos2(spot.x, bottom)), colors[1]);
        if let Some(first) = (2 * column).checked_sub(2) {
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first + 1, first + 2, first + 3);
        }
    }
    canvas.painter().add(mesh);
}
