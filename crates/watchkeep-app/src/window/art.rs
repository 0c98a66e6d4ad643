//! The sprite sheets, drawn once from their SVG into one texture.

use std::sync::LazyLock;

use eframe::egui::{
    ColorImage, Context, IconData, Image, Rect, TextureFilter, TextureHandle, TextureId,
    TextureOptions, Vec2, pos2,
};
use resvg::tiny_skia::{IntRect, Pixmap, PixmapPaint, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

const COLUMNS: u8 = 8;
const SLOT: f32 = 80.0;
/// The part of a slot that covers one cell. Figures may reach into the margin round it.
pub const CELL_OF_SLOT: f32 = 64.0 / SLOT;
const SHEETS: [&str; 3] = [
    include_str!("../../art/keep.svg"),
    include_str!("../../art/farm.svg"),
    include_str!("../../art/creatures.svg"),
];
const ROWS_PER_SHEET: u8 = 4;
/// The slots are packed into a square of so many each way, since any GPU takes 2048 × 2048 pixels.
const PACKED: u8 = 10;
const TEXTURE: Vec2 = Vec2::splat(PACKED as f32 * SLOT);
const PIXELS_PER_UNIT: f32 = 2.5;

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
    Stunt0 = 2 * COLUMNS * ROWS_PER_SHEET,
    Stunt1,
    Stunt2,
    Stunt3,
    Flock0,
    Flock1,
    Flock2,
    Flock3,
    Trained0,
    Trained1,
    Trained2,
    Trained3,
    Camera,
    StairsUp,
    StairsDown,
    Ladder,
    Teleporter,
    Chest,
    OccupiedChest,
    OpenChest,
    OilLamp,
    DarkOilLamp,
    Disguise,
    Blackjack,
    Servant,
    ServantFromBehind,
    Body,
    Dog,
    SniffingDog,
    BarkingDog,
    Carpet,
    Scent,
}

impl Sprite {
    pub const CROW: [Self; 4] = [Self::Crow0, Self::Crow1, Self::Crow2, Self::Crow3];
    pub const STUNT: [Self; 4] = [Self::Stunt0, Self::Stunt1, Self::Stunt2, Self::Stunt3];
    pub const FLOCK: [Self; 4] = [Self::Flock0, Self::Flock1, Self::Flock2, Self::Flock3];
    pub const TRAINED: [Self; 4] = [Self::Trained0, Self::Trained1, Self::Trained2, Self::Trained3];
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
        let (column, row) = (f32::from(self as u8 % PACKED), f32::from(self as u8 / PACKED));
        let slot = Vec2::splat(SLOT) / TEXTURE;
        Rect::from_center_size(pos2((column + 0.5) * slot.x, (row + 0.5) * slot.y), slot * share)
    }
}

static PIXELS: LazyLock<ColorImage> = LazyLock::new(|| {
    const SLOTS_PER_SHEET: u8 = COLUMNS * ROWS_PER_SHEET;
    let side = (SLOT * PIXELS_PER_UNIT).round() as u32;
    let blank = |columns: u8, rows: u8| {
        Pixmap::new(side * u32::from(columns), side * u32::from(rows)).expect("it has a size")
    };
    let corner = |slot: u8, columns: u8| {
        [slot % columns, slot / columns].map(|it| i32::from(it) * side as i32)
    };
    let mut packed = blank(PACKED, PACKED);
    for (svg, first) in SHEETS.into_iter().zip((0..=u8::MAX).step_by(SLOTS_PER_SHEET.into())) {
        let tree = Tree::from_str(svg, &Options::default(), &Resolvers::default());
        let (mut sheet, scale) = (
            blank(COLUMNS, ROWS_PER_SHEET),
            Transform::from_scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT),
        );
        resvg::render(&tree.expect("the tests load the sheets"), scale, &mut sheet.as_mut());
        for slot in 0..SLOTS_PER_SHEET {
            let ([x, y], [to_x, to_y]) = (corner(slot, COLUMNS), corner(first + slot, PACKED));
            let sprite = IntRect::from_xywh(x, y, side, side).and_then(|it| sheet.clone_rect(it));
            let (sprite, paint) = (sprite.expect("it lies in the sheet"), PixmapPaint::default());
            packed.draw_pixmap(to_x, to_y, sprite.as_ref(), &paint, Transform::identity(), None);
        }
    }
    ColorImage::from_rgba_premultiplied([packed.width() as usize; 2], packed.data())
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
