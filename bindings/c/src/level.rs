//! Levels, from Watchkeep's own text or from Tiled and LDtk.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr;

use watchkeep::Cell;
use watchkeep_levels::{
    Importer, Level, LevelFile, LevelFloor, Location, MapObject, Marker, Placement, Prop, Rule,
    WorldLayout,
};

use crate::basics::{WK_NONE, WkCell, WkFiles, WkVec2};
use crate::boundary::{
    Failure, Handle, List, Outcome, Settings, Texts, WkResult, create, destroy, give, init,
    optional, optional_text, run, same_variants, slice, text,
};
use crate::ids::{WkAgentId, WkBehaviorId, WkGridId, WkLevelId, WkWorldId};

pub struct LevelObject {
    level: Level,
    /// One for each floor of an imported level.
    placements: Vec<Placement>,
    pub objects: Vec<MapObject>,
    notes: Vec<String>,
    pub texts: Texts,
}

impl LevelObject {
    fn floor(&self, number: u32) -> Outcome<&LevelFloor> {
        let floors = self.level.floors();
        floors.get(number as usize).ok_or_else(|| {
            Failure(
                WkResult::Map,
                format!("the level has no floor {number}; it has {}, counted from 0", floors.len()),
            )
        })
    }

    fn placement(&self, floor: u32) -> Outcome<Placement> {
        self.floor(floor)?;
        let placement = self.placements.get(floor as usize).copied();
        placement.ok_or_else(|| Failure::invalid("only a Tiled or LDtk level has pixels"))
    }
}

/// How the levels of an LDtk world, or the maps of a Tiled world, are read.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkWorldLayout {
    /// One LDtk level, or a Tiled world as one map.
    #[default]
    Usual,
    /// All of them, side by side on one floor.
    OneMap,
    /// Each as a floor.
    Floors,
}
same_variants!(WkWorldLayout to WkWorldLayout { Usual, OneMap, Floors });

/// Says what the objects of a class or name are for, whatever convention says.
#[repr(C)]
pub struct WkPurpose {
    pub name: *const c_char,
    /// As for `watchkeep import --map`, such as "guard" or "door".
    pub purpose: *const c_char,
}

/// How to read a Tiled or LDtk file. The rules are those of `watchkeep import`, such as
/// "layer:Walls".
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkImportDef {
    /// Set by `wk_default_import_def`.
    pub size: usize,
    /// Asked for each tileset, template or level that the file refers to, by its path from the file's
    /// folder.
    pub files: WkFiles,
    /// Rules for the cells that are walls. With no rules, walls are looked for under an obvious name.
    pub wall_rules: *const *const c_char,
    pub wall_rule_count: usize,
    /// If there are any of these rules, every cell that none of them marks is a wall.
    pub floor_rules: *const *const c_char,
    pub floor_rule_count: usize,
    pub purposes: *const WkPurpose,
    pub purpose_count: usize,
    /// The files beside a Tiled world that finds its maps by patterns.
    pub file_names: *const *const c_char,
    pub file_name_count: usize,
    /// Which level of an LDtk project or map of a Tiled world, or null.
    pub level: *const c_char,
    /// The path of the `.tiled-project` whose classes give default properties, or null.
    pub project: *const c_char,
    pub world_layout: MaybeUninit<WkWorldLayout>,
    /// Each tile becomes this many cells each way, and every cell that a solid shape passes through is wall.
    /// That keeps thin walls. The default is `WK_NONE`.
    pub subdivision: u32,
}

impl Settings for WkImportDef {
    const NAME: &str = "WkImportDef";
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, subdivision) + size_of::<u32>();
    const DEFAULT: Self = Self {
        size: 0,
        files: WkFiles::NONE,
        wall_rules: ptr::null(),
        wall_rule_count: 0,
        floor_rules: ptr::null(),
        floor_rule_count: 0,
        purposes: ptr::null(),
        purpose_count: 0,
        file_names: ptr::null(),
        file_name_count: 0,
        level: ptr::null(),
        project: ptr::null(),
        world_layout: MaybeUninit::new(WkWorldLayout::Usual),
        subdivision: WK_NONE,
    };
}

/// What `wk_default_import_def` calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_init_import_def(def: *mut WkImportDef, size: usize) -> WkResult {
    init(def, size)
}

unsafe fn texts<'a>(list: *const *const c_char, count: usize, what: &str) -> Outcome<Vec<&'a str>> {
    slice(list, count, what)?.iter().map(|&item| text(item, what)).collect()
}

unsafe fn to_importer(def: &WkImportDef) -> Outcome<Importer> {
    let invalid = |error: watchkeep_levels::ImportError| Failure::invalid(error.to_string());
    let mut importer =
        Importer::new().with_file_names(texts(def.file_names, def.file_name_count, "file name")?);
    for rule in texts(def.wall_rules, def.wall_rule_count, "rule")? {
        importer = importer.with_walls(rule.parse::<Rule>().map_err(invalid)?);
    }
    for rule in texts(def.floor_rules, def.floor_rule_count, "rule")? {
        importer = importer.with_floor(rule.parse::<Rule>().map_err(invalid)?);
    }
    for it in slice(def.purposes, def.purpose_count, "purposes")? {
        let purpose = text(it.purpose, "purpose")?.parse().map_err(invalid)?;
        importer = importer.with_purpose(text(it.name, "name")?, purpose);
    }
    importer = optional_text(def.level, "level")?.into_iter().fold(importer, Importer::with_level);
    importer =
        optional_text(def.project, "project")?.into_iter().fold(importer, Importer::with_project);
    importer = optional(def.subdivision).into_iter().fold(importer, Importer::with_subdivision);
    Ok(match WkWorldLayout::check(def.world_layout)? {
        WkWorldLayout::Usual => importer,
        WkWorldLayout::OneMap => importer.with_world_layout(WorldLayout::OneMap),
        WkWorldLayout::Floors => importer.with_world_layout(WorldLayout::Floors),
    })
}

/// Creates a level from the bytes of a level file or a Moving AI map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_level_parse(
    bytes: *const u8,
    size: usize,
    level: *mut WkLevelId,
) -> WkResult {
    give(level, || {
        let file = LevelFile::parse(slice(bytes, size, "file")?).map_err(Failure::bad_file)?;
        let notes = file.warnings().iter().map(ToString::to_string).collect();
        Ok(create::<WkLevelId>(LevelObject {
            level: file.into_level(),
            placements: Vec::new(),
            objects: Vec::new(),
            notes,
            texts: Texts::default(),
        }))
    })
}

/// Creates a level from the bytes of a Tiled map or world, or an LDtk project. `def` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_level_import(
    bytes: *const u8,
    size: usize,
    def: *const WkImportDef,
    level: *mut WkLevelId,
) -> WkResult {
    give(level, || {
        let def = WkImportDef::read_or_default(def)?;
        let imported = to_importer(&def)?
            .read(slice(bytes, size, "file")?, |path| def.files.bytes_of(path))
            .map_err(Failure::bad_file)?;
        let left_out = imported.left_out.iter().map(|it| {
            format!("left out {} × {}, first at {}: {}", it.count, it.name, it.first, it.reason)
        });
        Ok(create::<WkLevelId>(LevelObject {
            notes: left_out.chain(imported.notes).collect(),
            level: imported.level,
            placements: imported.placements,
            objects: imported.objects,
            texts: Texts::default(),
        }))
    })
}

/// Frees a level, and the texts that it has lent.
#[unsafe(no_mangle)]
pub extern "C" fn wk_level_destroy(level: WkLevelId) -> WkResult {
    destroy(level)
}

/// What is true of a whole level.
#[repr(C)]
pub struct WkLevel {
    pub title: *const c_char,
    /// How many it has.
    pub floor_count: u32,
    /// Give this to the world.
    pub subdivision: u32,
    /// A cell's width and height in the editor's pixels, or zero if the level was not imported.
    pub cell_size: WkVec2,
    pub is_isometric: bool,
}

/// Reads a level's title and sizes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_level_get(level: WkLevelId, result: *mut WkLevel) -> WkResult {
    give(result, || {
        level.with(|it| {
            let placement = it.placements.first().copied();
            Ok(WkLevel {
                title: it.texts.lend(it.level.title()),
                floor_count: it.level.floors().len() as u32,
                subdivision: placement.map_or(1, Placement::subdivision),
                cell_size: placement.map(Placement::cell_size).unwrap_or_default().into(),
                is_isometric: placement.is_some_and(Placement::is_isometric),
            })
        })
    })
}

/// Lists what was odd about the file, left out of the level, or decided without being asked for. Show
/// these to whoever drew it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_level_notes(
    level: WkLevelId,
    notes: *mut *const c_char,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    run(|| {
        level.with(|it| {
            List(notes, capacity, count).fill(it.notes.iter().map(|note| it.texts.lend(note)))
        })
    })
}

/// Creates a copy of the grid of one floor. Create your world on that of floor 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_level_grid(
    level: WkLevelId,
    floor: u32,
    grid: *mut WkGridId,
) -> WkResult {
    give(grid, || level.with(|it| Ok(WkGridId::new(it.floor(floor)?.grid().clone()))))
}

/// Gives a world on this level's grid its other floors, links, light, doors and lamps.
#[unsafe(no_mangle)]
pub extern "C" fn wk_level_furnish(level: WkLevelId, world: WkWorldId) -> WkResult {
    run(|| {
        level.with(|it| {
            WkWorldId::from_key(world.key()).edit(|world| Ok(it.level.furnish(world)?))
        })
    })
}

/// What a `WkItem` is.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkItemKind {
    /// Where the player starts.
    #[default]
    Start,
    /// What the player is after.
    Gem,
    /// The post of a guard.
    Sentry,
    /// The post of a dog.
    Dog,
    /// The post of a camera.
    Camera,
    /// An alarm.
    Alarm,
    /// A key for the player. `number` says which.
    Key,
    /// A hiding place.
    Chest,
    /// Clothes for the player to put on.
    Disguise,
    /// Where a disguise passes, from `cell` to `opposite`.
    Zone,
}

/// Something in a level that `wk_level_furnish` leaves to your game.
#[repr(C)]
pub struct WkItem {
    pub kind: WkItemKind,
    pub floor: u32,
    pub cell: WkCell,
    pub opposite: WkCell,
    pub number: u32,
}

fn items_on(floor: &LevelFloor, number: u32) -> impl Iterator<Item = WkItem> {
    let item = move |kind, cell: Cell| WkItem {
        kind,
        floor: number,
        cell: cell.into(),
        opposite: cell.into(),
        number: 0,
    };
    let markers = floor.markers().filter_map(move |(cell, marker)| match marker {
        Marker::Start => Some(item(WkItemKind::Start, cell)),
        Marker::Gem => Some(item(WkItemKind::Gem, cell)),
        Marker::Sentry if floor.has_dog_at(cell) => Some(item(WkItemKind::Dog, cell)),
        Marker::Sentry if floor.has_camera_at(cell) => Some(item(WkItemKind::Camera, cell)),
        Marker::Sentry => Some(item(WkItemKind::Sentry, cell)),
        _ => None,
    });
    let props = floor.props().filter_map(move |(cell, prop)| match prop {
        Prop::Key(key) => Some(WkItem { number: key.into(), ..item(WkItemKind::Key, cell) }),
        Prop::Chest => Some(item(WkItemKind::Chest, cell)),
        Prop::Disguise => Some(item(WkItemKind::Disguise, cell)),
        _ => None,
    });
    let alarms = floor.alarms().map(move |cell| item(WkItemKind::Alarm, cell));
    let zones = floor
        .zones()
        .iter()
        .map(move |zone| WkItem { opposite: zone.max.into(), ..item(WkItemKind::Zone, zone.min) });
    markers.chain(alarms).chain(props).chain(zones)
}

/// Lists the posts, start, keys and so on of all floors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_level_items(
    level: WkLevelId,
    items: *mut WkItem,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    run(|| {
        level.with(|it| {
            let floors = it.level.floors().iter().zip(0..);
            List(items, capacity, count)
                .fill(floors.flat_map(|(floor, number)| items_on(floor, number)))
        })
    })
}

/// Adds the sentry, dog or camera of that post to a furnished world, with its facing, route, squad,
/// keys and alarms.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_level_add_sentry(
    level: WkLevelId,
    world: WkWorldId,
    floor: u32,
    post: WkCell,
    behavior: WkBehaviorId,
    agent: *mut WkAgentId,
) -> WkResult {
    give(agent, || {
        level.with(|it| {
            let post = Location::new(floor as usize, post.into());
            if it.floor(floor)?.marker_at(post.cell) != Some(Marker::Sentry) {
                return Err(Failure(WkResult::Map, format!("there is no post at {}", post.cell)));
            }
            world.edit(|world| {
                let def = it.level.sentry_def_at(post, &behavior.copy()?, world);
                Ok(world.on_floor(post.floor_id())?.add_agent(def)?)
            })
        })
    })
}

/// Converts a position in cells to the editor's pixels, for a map that is isometric, infinite or has
/// oblong tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_level_to_pixels(
    level: WkLevelId,
    floor: u32,
    cells: WkVec2,
    pixels: *mut WkVec2,
) -> WkResult {
    give(pixels, || level.with(|it| Ok(it.placement(floor)?.to_pixels(cells.into()))))
}

/// The other way round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_level_to_cells(
    level: WkLevelId,
    floor: u32,
    pixels: WkVec2,
    cells: *mut WkVec2,
) -> WkResult {
    give(cells, || level.with(|it| Ok(it.placement(floor)?.to_cells(pixels.into()))))
}
