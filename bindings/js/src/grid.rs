//! Grids, terrain and colliders.

use js_sys::Function;
use wasm_bindgen::JsValue;
use watchkeep::{Cell, Collider, Grid, Link, LinkId, Terrain, Vec2};

use crate::export::{forward, functions, handle, methods};
use crate::failure::Result;
use crate::input::{Input, from_js};
use crate::output::{IntoJs, into_js, list, object};
use crate::values::read_names;

handle!(GridHandle(Grid));

functions! {
    new_grid(width: u32, height: u32) => Grid::new(width, height);
    grid_from_walls(width: u32, height: u32, is_wall: Function) => from_walls(width, height, &is_wall);
}

forward! { GridHandle;
    width();
    height();
    contains(cell: Cell);
    terrain(cell: Cell);
    is_wall(cell: Cell);
    cost(cell: Cell);
    set(cell: Cell, terrain: Terrain);
    can_reach(from: Cell, to: Cell);
    line_of_sight(from: Cell, to: Cell);
    add_link(link: Link);
    set_link_open(id: LinkId, is_open: bool);
    remove_link(id: LinkId);
}

methods! { GridHandle as grid;
    copy() => grid.clone();
    fill(collider: Collider, cell_size: f32, terrain: Terrain) => grid.fill(&collider, cell_size, terrain);
    links() => list(grid.links());
}

fn from_walls(width: u32, height: u32, is_wall: &Function) -> Result<Grid> {
    let ask = |cell: Cell| {
        let answer = is_wall.call1(&JsValue::UNDEFINED, &cell.into_js())?;
        Input::argument(&answer, "the result of isWall").read::<bool>()
    };
    let mut failure = None;
    let grid = Grid::from_walls(width, height, |cell| {
        failure.is_none() && ask(cell).map_err(|error| failure = Some(error)).unwrap_or(false)
    })?;
    failure.map_or(Ok(grid), Err)
}

const TERRAIN_NAMES: [&str; 5] = ["floor", "wall", "glass", "curtain", "lowWall"];
const NAMED_TERRAINS: [Terrain; 5] =
    [Terrain::FLOOR, Terrain::WALL, Terrain::GLASS, Terrain::CURTAIN, Terrain::LOW_WALL];

#[derive(Clone, Copy)]
enum ColliderType {
    Rect,
    Circle,
    Polygon,
    Line,
}
read_names! { ColliderType: Rect Circle Polygon Line; }

from_js! {
    Terrain as input => match input.value.is_object() {
        true => input.record(|fields| {
            let terrain = Terrain::costing(fields.get("cost")?)?;
            fields.apply(terrain, "blocksSight", Terrain::with_sight_blocked)
        }),
        false => Ok(NAMED_TERRAINS[input.choice(&TERRAIN_NAMES)?]),
    };
    Collider as input => input.record(|fields| {
        Ok(match fields.get("type")? {
            ColliderType::Rect => Collider::rect(fields.get("min")?, fields.get("max")?),
            ColliderType::Circle => Collider::circle(fields.get("center")?, fields.get("radius")?),
            ColliderType::Polygon => Collider::polygon(fields.get::<Vec<Vec2>>("points")?),
            ColliderType::Line => Collider::line(fields.get::<Vec<Vec2>>("points")?),
        })
    });
}

into_js! {
    Terrain as terrain => match (NAMED_TERRAINS.iter().position(|&it| it == terrain), terrain.cost()) {
        (Some(index), _) => TERRAIN_NAMES[index].into(),
        (None, Some(cost)) => object! { cost: cost, blocksSight: terrain.blocks_sight() },
        // A low wall that Rust code has made opaque.
        (None, None) => "wall".into(),
    };
}
