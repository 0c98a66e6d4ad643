//! The sprite sheets, drawn once from their SVG into one texture.

use std::sync::LazyLock;

use eframe::egui::{
    ColorImage, Context, IconData, Image, Rect, TextureFilter, TextureHandle, TextureId,
    TextureOptions, Vec2, pos2, vec2,
};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

const COLUMNS: u8 = 8;
const SLOT: f32 = 80.0;
/// The part of a slot that covers one cell. Figures may reach into the margin round it.
pub const CELL_OF_SLOT: f32 = 64.0 / SLOT;
const SHEETS: [&str; 2] = [include_str!("../../art/keep.svg"), include_str!("../../art/farm.svg")];
const ROWS_PER_SHEET: u8 = 4;
const SHEET_HEIGHT: f32 = ROWS_PER_SHEET as f32 * SLOT;
const TEXTURE: Vec2 = vec2(COLUMNS as f32 * SLOT, SHEETS.len() as f32 * SHEET_HEIGHT);
const PIXELS_PER_UNIT: f32 = 3.0;

/// In the sheets' reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Sprite {
    Solid,
    Floor,
    WornFloor,
    WallTop,
    WallFace,
    Creaky,
    Puddle,
    Hatch,
    Thief,
    ThiefFromBehind,
    CalmSentry,
    SuspiciousSentry,
    AlarmedSentry,
    Boot,
    Gem,
    Sparkle,
    BellFrame,
    Bell,
    Question,
    Exclamation,
    Glow,
    Post,
    Disc,
    Cross,
    Alarm,
    Door,
    OpenDoor,
    Key,
    Lock,
    Lamp,
    Glass,
    Curtain,
    Crow0 = COLUMNS * ROWS_PER_SHEET,
    Crow1,
    Crow2,
    Crow3,
    Plane0,
    Plane1,
    Plane2,
    Plane3,
    Plane4,
    Plane5,
    Explosion0,
    Explosion1,
    Explosion2,
    Explosion3,
    Explosion4,
    Explosion5,
    Carcass,
    Bullet,
    Barn,
    Silo,
    Farmhouse,
    Mill,
    Sails,
    Oak,
    Poplar,
    Haystack,
    Fence,
    Scarecrow,
    Cow,
    Corn,
    Cloud,
}

impl Sprite {
    pub const CROW: [Self; 4] = [Self::Crow0, Self::Crow1, Self::Crow2, Self::Crow3];
    pub const PLANE: [Self; 6] =
        [Self::Plane0, Self::Plane1, Self::Plane2, Self::Plane3, Self::Plane4, Self::Plane5];
    pub const EXPLOSION: [Self; 6] = [
        Self::Explosion0,
        Self::Explosion1,
        Self::Explosion2,
        Self::Explosion3,
        Self::Explosion4,
        Self::Explosion5,
    ];

    /// The middle of its slot, that share of it wide and high, in texture coordinates.
    pub fn uv(self, share: f32) -> Rect {
        let (column, row) = (f32::from(self as u8 % COLUMNS), f32::from(self as u8 / COLUMNS));
        let slot = Vec2::splat(SLOT) / TEXTURE;
        Rect::from_center_size(pos2((column + 0.5) * slot.x, (row + 0.5) * slot.y), slot * share)
    }
}

static PIXELS: LazyLock<ColorImage> = LazyLock::new(|| {
    let size = TEXTURE * PIXELS_PER_UNIT;
    let mut pixmap = Pixmap::new(size.x as u32, size.y as u32).expect("the sheet has a size");
    for (svg, number) in SHEETS.into_iter().zip(0_u8..) {
        let sheet = Tree::from_str(svg, &Options::default(), &Resolvers::default());
        let place = Transform::from_scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT)
            .pre_translate(0.0, f32::from(number) * SHEET_HEIGHT);
        resvg::render(&sheet.expect("the tests load the sheets"), place, &mut pixmap.as_mut());
    }
    ColorImage::from_rgba_premultiplied([size.x as usize, size.y as usize], pixmap.data())
});

pub struct Art(TextureHandle);

impl Art {
    pub fn load(ctx: &Context) -> Self {
        let smooth = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
        Self(ctx.load_texture("sprites", PIXELS.clone(), smooth))
    }

    pub fn texture(&self) -> TextureId {
        self.0.id()
    }

    /// A sprite as a widget.
    pub fn image(&self, sprite: Sprite, size: f32) -> Image<'static> {
        Image::new((self.texture(), Vec2::splat(size))).uv(sprite.uv(CELL_OF_SLOT))
    }
}

pub fn icon() -> IconData {
    let side = (SLOT * CELL_OF_SLOT * PIXELS_PER_UNIT) as usize;
    let corner = Sprite::Gem.uv(CELL_OF_SLOT).min.to_vec2() * TEXTURE * PIXELS_PER_UNIT;
    let gem = PIXELS.region_by_pixels([corner.x as usize, corner.y as usize], [side, side]);
    let rgba = gem.pixels().iter().flat_map(|pixel| pixel.to_srgba_unmultiplied()).collect();
    IconData { rgba, width: side as u32, height: side as u32 }
}
