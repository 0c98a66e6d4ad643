//! The palette, which the sheets in `art/` share, and the look of egui's own widgets.

use eframe::egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, vec2};
use watchkeep_games::sentry::Mood;

pub const TITLE: &str = "Watchkeep";
/// The least room that the screens are laid out for, in points.
pub const MIN_SIZE: [f32; 2] = [860.0, 560.0];

pub const NIGHT: Color32 = Color32::from_rgb(0x12, 0x13, 0x1f);
pub const PANEL: Color32 = Color32::from_rgb(0x1a, 0x1c, 0x2e);
pub const WALL: Color32 = Color32::from_rgb(0x1f, 0x22, 0x39);
pub const RAISED: Color32 = Color32::from_rgb(0x2b, 0x30, 0x50);
pub const FLOOR: Color32 = Color32::from_rgb(0x59, 0x62, 0x8b);
pub const STONE: Color32 = Color32::from_rgb(0x7c, 0x86, 0xbb);
pub const DIM: Color32 = Color32::from_rgb(0xa9, 0xb1, 0xd4);
pub const TEXT: Color32 = Color32::from_rgb(0xf4, 0xf1, 0xe8);
pub const WOOD: Color32 = Color32::from_rgb(0xcf, 0x96, 0x59);
pub const WATER: Color32 = Color32::from_rgb(0x2f, 0x4f, 0x6b);
pub const AMBER: Color32 = Color32::from_rgb(0xff, 0xc8, 0x57);
/// Lamplight: it covers a little of the floor and adds more than it takes.
pub const LIGHT: Color32 = Color32::from_rgba_premultiplied(0x6c, 0x52, 0x10, 0x50);
pub const RED: Color32 = Color32::from_rgb(0xff, 0x54, 0x68);
pub const TEAL: Color32 = Color32::from_rgb(0x2c, 0xc7, 0xa8);
pub const DEEP_TEAL: Color32 = Color32::from_rgb(0x14, 0x68, 0x5c);
pub const VIOLET: Color32 = Color32::from_rgb(0xd9, 0x7b, 0xff);
pub const CARPET: Color32 = Color32::from_rgb(0x3d, 0x6b, 0x4c);
pub const CARPET_HEM: Color32 = Color32::from_rgb(0xc9, 0xb2, 0x62);
pub const SCENT: Color32 = Color32::from_rgb(0xb6, 0xf0, 0x7a);
pub const ICE: Color32 = Color32::from_rgb(0x4f, 0xd6, 0xff);

pub fn mood_color(mood: Mood) -> Color32 {
    match mood {
        Mood::Calm => DIM,
        Mood::Suspicious => AMBER,
        Mood::Alarmed => RED,
    }
}

pub fn apply(ctx: &Context) {
    ctx.set_theme(Theme::Dark);
    ctx.style_mut_of(Theme::Dark, |style| {
        for (text, size) in [
            (TextStyle::Heading, 22.0),
            (TextStyle::Body, 15.0),
            (TextStyle::Button, 15.0),
            (TextStyle::Small, 12.5),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(13.0));
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(10.0, 5.0);
        style.spacing.interact_size.y = 26.0;
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, NIGHT);
        visuals.window_stroke = Stroke::new(1.0, FLOOR);
        visuals.weak_text_color = Some(DIM);
        visuals.selection.bg_fill = DEEP_TEAL;
        visuals.selection.stroke = Stroke::new(1.0, TEXT);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
        for (widget, fill) in [
            (&mut widgets.noninteractive, PANEL),
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, FLOOR),
            (&mut widgets.active, FLOOR),
            (&mut widgets.open, FLOOR),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, TEXT);
            widget.corner_radius = CornerRadius::same(6);
        }
    });
}
