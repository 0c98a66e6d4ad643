//! Puts a drawing on screen, above the scene and untouched by its lighting.

use godot::classes::canvas_item_material::LightMode;
use godot::classes::{CanvasItemMaterial, RenderingServer, ThemeDb};
use godot::prelude::*;

use super::{Primitive, palette};
use crate::nodes::WatchkeepWorld;

/// Text is drawn at this size and scaled down, so that it stays sharp when the view zooms in.
const FONT_SIZE: i32 = 32;

#[derive(Default)]
pub struct Canvas {
    /// It is made when there is first something to draw.
    item: Option<(Rid, Gd<CanvasItemMaterial>)>,
    drawing: Vec<Primitive>,
    transform: Option<Transform2D>,
}

impl Canvas {
    /// `None` keeps the last drawing. The editor repaints its window at any call to the renderer, so none is
    /// made unless something has changed.
    pub fn show(&mut self, world: &Gd<WatchkeepWorld>, drawing: Option<Vec<Primitive>>) {
        let mut server = RenderingServer::singleton();
        if let Some(drawing) = drawing.filter(|it| *it != self.drawing) {
            let &mut (item, _) = self.item.get_or_insert_with(|| create_item(world));
            server.canvas_item_clear(item);
            let is_label = |it: &&Primitive| matches!(it, Primitive::Label { .. });
            let labels_last =
                drawing.iter().filter(|it| !is_label(it)).chain(drawing.iter().filter(is_label));
            labels_last.for_each(|primitive| add(&mut server, item, primitive));
            self.drawing = drawing;
        }
        if let Some((item, _)) = self.item {
            let transform = world.get_global_transform();
            if self.transform.replace(transform) != Some(transform)
                && transform.determinant() != 0.0
            {
                server.canvas_item_set_transform(item, transform.affine_inverse());
            }
        }
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        if let Some((item, _material)) = self.item.take() {
            RenderingServer::singleton().free_rid(item);
        }
    }
}

fn create_item(world: &Gd<WatchkeepWorld>) -> (Rid, Gd<CanvasItemMaterial>) {
    let (mut server, mut material) = (RenderingServer::singleton(), CanvasItemMaterial::new_gd());
    material.set_light_mode(LightMode::UNSHADED);
    let item = server.canvas_item_create();
    server.canvas_item_set_parent(item, world.get_canvas_item());
    server.canvas_item_set_material(item, material.get_rid());
    server.canvas_item_set_z_as_relative_to_parent(item, false);
    server.canvas_item_set_z_index(item, RenderingServer::CANVAS_ITEM_Z_MAX);
    server.canvas_item_set_default_texture_filter(
        item,
        godot::classes::rendering_server::CanvasItemTextureFilter::LINEAR,
    );
    (item, material)
}

fn add(server: &mut Gd<RenderingServer>, item: Rid, primitive: &Primitive) {
    match *primitive {
        Primitive::Rect(rect, color) => server.canvas_item_add_rect(item, rect, color),
        Primitive::Disc { center, radius, color } => {
            server.canvas_item_add_circle(item, center, radius, color)
        }
        Primitive::Fan { center, ref corners, color } => {
            let count = corners.len() as i32;
            let indices =
                (0..count).flat_map(|corner| [count, corner, (corner + 1) % count]).collect();
            let points = corners.iter().copied().chain([center]).collect();
            server.canvas_item_add_triangle_array(item, &indices, &points, &[color].into());
        }
        Primitive::Lines { ref ends, width, color } => {
            let (ends, colors) = (ends.as_slice().into(), [color].into());
            server.canvas_item_add_multiline_ex(item, &ends, &colors).width(width).done();
        }
        Primitive::Label { center, ref text, height, color } => {
            let Some(font) = ThemeDb::singleton().get_fallback_font() else { return };
            let scale = Vector2::splat(height / FONT_SIZE as f32);
            let width = font.get_string_size_ex(text).font_size(FONT_SIZE).done().x;
            let start = Vector2::new(-width / 2.0, 0.35 * FONT_SIZE as f32);
            server.canvas_item_add_set_transform(
                item,
                Transform2D::IDENTITY.scaled(scale).translated(center),
            );
            let edge = if color.luminance() < 0.2 { palette::LIGHT } else { palette::DARK };
            font.draw_string_outline_ex(item, start, text)
                .font_size(FONT_SIZE)
                .size(8)
                .modulate(edge)
                .done();
            font.draw_string_ex(item, start, text).font_size(FONT_SIZE).modulate(color).done();
            server.canvas_item_add_set_transform(item, Transform2D::IDENTITY);
        }
    }
}
