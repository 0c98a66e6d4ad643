//! Fills egui's triangles into memory, as a graphics card would.

use std::collections::HashMap;

use eframe::egui::epaint::{ClippedPrimitive, ImageData, Primitive, Vertex};
use eframe::egui::{Color32, Rect, Rgba, TextureId, TexturesDelta, Vec2};

/// Corners are rounded to so many parts of a pixel, so that triangles which touch never overlap.
const SUBPIXELS: i64 = 256;
const SMALLEST_LEVEL: usize = 64;

/// Premultiplied, from 0 to 255. egui blends in sRGB.
fn spread(color: Color32) -> Rgba {
    let [red, green, blue, opacity] = color.to_array().map(f32::from);
    Rgba::from_rgba_premultiplied(red, green, blue, opacity)
}

fn gather(color: Rgba) -> Color32 {
    let [red, green, blue, opacity] = color.to_array().map(|part| (part + 0.5) as u8);
    Color32::from_rgba_premultiplied(red, green, blue, opacity)
}

struct Picture {
    size: [usize; 2],
    pixels: Vec<Color32>,
}

impl Picture {
    /// Between the four nearest pixels. The place is from 0 to 1 each way.
    fn sample(&self, place: Vec2) -> Rgba {
        let [width, height] = self.size;
        let (x, y) =
            ((place.x * width as f32 - 0.5).max(0.0), (place.y * height as f32 - 0.5).max(0.0));
        let (column, row) = (x as usize, y as usize);
        let at = |right, down| {
            spread(
                self.pixels[(height - 1).min(row + down) * width + (width - 1).min(column + right)],
            )
        };
        let (right, down) = (x - column as f32, y - row as f32);
        (at(0, 0) * (1.0 - right) + at(1, 0) * right) * (1.0 - down)
            + (at(0, 1) * (1.0 - right) + at(1, 1) * right) * down
    }

    fn halved(&self) -> Option<Self> {
        let size @ [width, height] = self.size.map(|side| side / 2);
        if width.min(height) < SMALLEST_LEVEL {
            return None;
        }
        let middle = |at: usize| {
            Vec2::new(
                ((at % width) as f32 + 0.5) / width as f32,
                ((at / width) as f32 + 0.5) / height as f32,
            )
        };
        Some(Self {
            size,
            pixels: (0..width * height).map(|at| gather(self.sample(middle(at)))).collect(),
        })
    }
}

pub struct Raster {
    screen: Picture,
    /// Each at its full size, and then smaller and smaller.
    textures: HashMap<TextureId, Vec<Picture>>,
}

impl Raster {
    pub fn new(size: Vec2) -> Self {
        let size = [size.x as usize, size.y as usize];
        Self {
            screen: Picture { size, pixels: vec![Color32::BLACK; size[0] * size[1]] },
            textures: HashMap::new(),
        }
    }

    pub fn pixels(&self) -> &[Color32] {
        &self.screen.pixels
    }

    pub fn paint(
        &mut self,
        mut textures: TexturesDelta,
        primitives: &[ClippedPrimitive],
        backdrop: Color32,
    ) {
        self.update(&textures);
        textures.clear();
        self.screen.pixels.fill(backdrop);
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            if let Primitive::Mesh(mesh) = primitive
                && let Some(texture) = self.textures.get(&mesh.texture_id)
            {
                for corners in mesh.indices.as_chunks::<3>().0 {
                    fill(
                        &mut self.screen,
                        *clip_rect,
                        corners.map(|corner| mesh.vertices[corner as usize]),
                        texture,
                    );
                }
            }
        }
    }

    fn update(&mut self, textures: &TexturesDelta) {
        for (id, delta) in
            textures.set.iter().flat_map(|(id, deltas)| deltas.iter().map(move |delta| (id, delta)))
        {
            let ImageData::Color(image) = &delta.image;
            let patch = Picture { size: delta.image.resolution(), pixels: image.pixels().to_vec() };
            match (delta.pos, self.textures.get_mut(id)) {
                (Some([left, top]), Some(levels)) => {
                    let Picture { size: [width, _], pixels } = &mut levels[0];
                    for (row, line) in patch.pixels.chunks(patch.size[0].max(1)).enumerate() {
                        pixels[(top + row) * *width + left..][..line.len()].copy_from_slice(line);
                    }
                }
                _ => {
                    let smaller =
                        |level: &Picture| delta.options.mipmap_mode.and_then(|_| level.halved());
                    self.textures
                        .insert(*id, std::iter::successors(Some(patch), smaller).collect());
                }
            }
        }
    }
}

fn fill(screen: &mut Picture, clip: Rect, mut corners: [Vertex; 3], texture: &[Picture]) {
    let twice_the_area = |[a, b, c]: [Vec2; 3]| (b - a).x * (c - a).y - (b - a).y * (c - a).x;
    let area = twice_the_area(corners.map(|corner| corner.pos.to_vec2()));
    if area < 0.0 {
        corners.swap(0, 1);
    }
    let [width, height] = screen.size;
    let texels = twice_the_area(corners.map(|corner| corner.uv.to_vec2())).abs()
        * (texture[0].size[0] * texture[0].size[1]) as f32;
    let texture = &texture[(((texels / area.abs()).log2() / 2.0) as usize).min(texture.len() - 1)];
    let plain = (texels == 0.0).then(|| texture.sample(corners[0].uv.to_vec2()));

    let points = corners.map(|corner| {
        [corner.pos.x, corner.pos.y].map(|part| (part.clamp(-1e6, 1e6) * SUBPIXELS as f32) as i64)
    });
    let bounds = Rect::from_points(&corners.map(|corner| corner.pos)).intersect(clip);
    let colors = corners.map(|corner| spread(corner.color));
    for y in bounds.min.y as usize..(bounds.max.y.ceil() as usize).min(height) {
        for x in bounds.min.x as usize..(bounds.max.x.ceil() as usize).min(width) {
            let Some([a, b, c]) =
                weights(points, [x, y].map(|part| part as i64 * SUBPIXELS + SUBPIXELS / 2))
            else {
                continue;
            };
            let place = corners[0].uv.to_vec2() * a
                + corners[1].uv.to_vec2() * b
                + corners[2].uv.to_vec2() * c;
            let color = (colors[0] * a + colors[1] * b + colors[2] * c)
                * plain.unwrap_or_else(|| texture.sample(place))
                * (1.0 / 255.0);
            let pixel = &mut screen.pixels[y * width + x];
            *pixel = gather(color + spread(*pixel) * (1.0 - color.a() / 255.0));
        }
    }
}

/// Each corner's share in a point that the triangle covers. Of two triangles, one owns their edge.
fn weights(corners: [[i64; 2]; 3], [x, y]: [i64; 2]) -> Option<[f32; 3]> {
    let mut sides = [0; 3];
    for (corner, side) in sides.iter_mut().enumerate() {
        let (from, to) = (corners[(corner + 1) % 3], corners[(corner + 2) % 3]);
        *side = (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
        if *side < i64::from(from < to) {
            return None;
        }
    }
    let whole = sides.iter().sum::<i64>() as f32;
    (whole > 0.0).then(|| sides.map(|side| side as f32 / whole))
}
