use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use watchkeep::{AgentDef, AgentId, Behavior, Cell, Grid, Random, Terrain, Vec2, World, WorldDef};

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Rows are separated by `/`; `#` is wall, `=` glass, `%` a curtain, and a digit is a cost.
pub fn grid(picture: &str) -> Grid {
    let rows: Vec<&[u8]> = picture.split('/').map(str::as_bytes).collect();
    let mut grid = Grid::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    for cell in cells(&grid) {
        match rows[cell.y as usize][cell.x as usize] {
            b'#' => grid.set(cell, Terrain::WALL).unwrap(),
            b'=' => grid.set(cell, Terrain::GLASS).unwrap(),
            b'%' => grid.set(cell, Terrain::CURTAIN).unwrap(),
            digit @ b'2'..=b'9' => grid.set(cell, Terrain::costing(digit - b'0').unwrap()).unwrap(),
            _ => {}
        }
    }
    grid
}

pub fn cells(grid: &Grid) -> Vec<Cell> {
    let width = grid.width() as i32;
    (0..width * grid.height() as i32).map(|i| Cell::new(i % width, i / width)).collect()
}

/// `walls` in a hundred cells are wall.
pub fn noise(random: &mut Random, width: u32, height: u32, walls: i32) -> Grid {
    Grid::from_walls(width, height, |_| random.range(0..=99) < walls).unwrap()
}

pub fn any_cell(random: &mut Random, grid: &Grid) -> Cell {
    Cell::new(random.range(0..=grid.width() as i32 - 1), random.range(0..=grid.height() as i32 - 1))
}

pub fn path(cells: &[(i32, i32)]) -> Vec<Cell> {
    cells.iter().map(|&(x, y)| Cell::new(x, y)).collect()
}

pub fn center(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5)
}

/// Pictures for [`grid`], from open floor to nearly half wall, with or without costs.
pub fn pictures(max_side: usize) -> impl Strategy<Value = String> {
    let shape = (1..=max_side, 1..=max_side, 0..45_u32, prop_oneof![Just(0), 0..40_u32]);
    shape.prop_flat_map(|(width, height, walls, costs)| {
        let symbol = (0..100_u32, 2..=9_u32).prop_map(move |(roll, cost)| match roll {
            roll if roll < walls => '#',
            roll if roll < walls + costs => char::from_digit(cost, 10).unwrap(),
            _ => '.',
        });
        prop::collection::vec(symbol, width * height).prop_map(move |symbols| {
            symbols.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("/")
        })
    })
}

/// A world with one agent at the top left.
pub fn world_with(picture: &str, behavior: &Behavior) -> (World, AgentId) {
    let mut world = World::new(WorldDef::new(grid(picture))).unwrap();
    let agent = AgentDef::new(behavior, center(0, 0)).with_place("alarm", center(1, 0));
    let agent = world.add_agent(agent).unwrap();
    (world, agent)
}

pub const HEADER: usize = 28;

pub fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(xxhash_rust::xxh3::xxh3_64(&bytes).to_le_bytes());
    bytes
}

/// The contents are changed and sealed anew, so only the loader's own checks stand in the way. The
/// behaviour's text, which is `source` bytes long, is spared: its reader has tests of its own.
pub fn forged(file: &[u8], source: usize, random: &mut Random) -> Vec<u8> {
    let mut plain = contents(file);
    let at = random.range(0..=(plain.len() - source - 1) as i32) as usize;
    let at = if at < 24 { at } else { at + source };
    match random.range(0..=3) {
        0 => plain[at] ^= 1 << random.range(0..=7),
        1 => plain[at] = random.range(0..=2) as u8,
        2 => drop(plain.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x0f])),
        _ => drop(plain.splice(at..=at, [random.next_u64() as u8 | 0x80, 0xff, 0x7f])),
    }
    with_contents(file, &plain)
}

pub fn contents(file: &[u8]) -> Vec<u8> {
    miniz_oxide::inflate::decompress_to_vec(&file[HEADER..file.len() - 8]).unwrap()
}

/// The file with `old` replaced by `new`, which must be as long, in its contents.
pub fn edited(file: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut plain = contents(file);
    let at = plain.windows(old.len()).position(|bytes| bytes == old).unwrap();
    plain[at..at + old.len()].copy_from_slice(new);
    with_contents(file, &plain)
}

pub fn with_contents(file: &[u8], plain: &[u8]) -> Vec<u8> {
    let packed = miniz_oxide::deflate::compress_to_vec(plain, 0);
    let lengths = [packed.len(), plain.len()].map(|length| (length as u64).to_le_bytes());
    with_checksum([&file[..12], lengths.as_flattened(), &packed].concat())
}
