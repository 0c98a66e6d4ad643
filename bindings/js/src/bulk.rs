//! Calls that move the data of many agents through typed arrays.

use std::cell::RefCell;

use js_sys::{BigUint64Array, Float32Array};
use wasm_bindgen::JsValue;
use watchkeep::{Agent, AgentId, FloorId, Intent, Vec2, World};

use crate::export::methods;
use crate::failure::{Failure, Result};
use crate::input::from_js;
use crate::values::{id_bits, id_value};
use crate::world::{WorldHandle, on_floor};

methods! { WorldHandle as world;
    agent_ids() => id_array(world.agents());
    awake_agent_ids() => id_array(world.awake_agents());
    set_agent_positions(floor: Option<FloorId>, ids: BigUint64Array, positions: Float32Array) =>
        on_floor(world, floor, |world| set_positions(world, &ids, &positions));
    read_intents(ids: BigUint64Array, into: IntentArrays) => read_intents(world, &ids, &into);
}

/// Copies of the caller's arrays. They are kept between calls, so that a steady tick allocates nothing.
#[derive(Default)]
struct Buffers {
    ids: Vec<u64>,
    numbers: Vec<f32>,
    intents: Vec<Intent>,
}

thread_local! {
    static BUFFERS: RefCell<Buffers> = RefCell::default();
}

struct IntentArrays {
    velocities: Option<Float32Array>,
    facings: Option<Float32Array>,
    next_cells: Option<Float32Array>,
}

from_js! {
    BigUint64Array as input => input.typed_array("BigUint64Array");
    Float32Array as input => input.typed_array("Float32Array");
    IntentArrays as input => input.record(|fields| {
        Ok(Self {
            velocities: fields.get("velocities")?,
            facings: fields.get("facings")?,
            next_cells: fields.get("nextCells")?,
        })
    });
}

fn id_array<'w>(agents: impl Iterator<Item = Agent<'w>>) -> JsValue {
    let ids = Vec::from_iter(agents.map(|agent| id_value(agent.id().to_bits())));
    BigUint64Array::from(&ids[..]).into()
}

fn set_positions(world: &mut World, ids: &BigUint64Array, positions: &Float32Array) -> Result<()> {
    require_pairs("positions", positions, ids)?;
    if ids.length() == 0 {
        return Ok(());
    }
    BUFFERS.with_borrow_mut(|buffers| {
        let ids = copy_ids(ids, &mut buffers.ids);
        buffers.numbers.resize(positions.length() as usize, 0.0);
        positions.copy_to(&mut buffers.numbers);
        let points = buffers.numbers.as_chunks().0.iter().copied().map(Vec2::from);
        Ok(world.set_agent_positions(ids.zip(points))?)
    })
}

fn read_intents(world: &World, ids: &BigUint64Array, into: &IntentArrays) -> Result<()> {
    let outputs = [
        ("into.velocities", &into.velocities, velocity as fn(&Intent) -> [f32; 2]),
        ("into.facings", &into.facings, facing),
        ("into.nextCells", &into.next_cells, next_cell),
    ];
    let outputs = outputs.map(|(name, array, part)| Some((name, array.as_ref()?, part)));
    outputs.iter().flatten().try_for_each(|(name, array, _)| require_pairs(name, array, ids))?;
    if ids.length() == 0 {
        return Ok(());
    }
    BUFFERS.with_borrow_mut(|Buffers { ids: id_buffer, numbers, intents }| {
        intents.clear();
        for id in copy_ids(ids, id_buffer) {
            intents.push(world.agent(id)?.intent());
        }
        for (_, array, part) in outputs.into_iter().flatten() {
            numbers.clear();
            numbers.extend(intents.iter().flat_map(part));
            array.copy_from(numbers);
        }
        Ok(())
    })
}

fn velocity(intent: &Intent) -> [f32; 2] {
    intent.velocity.into()
}

fn facing(intent: &Intent) -> [f32; 2] {
    intent.facing.into()
}

fn next_cell(intent: &Intent) -> [f32; 2] {
    intent.next_cell.map_or([f32::NAN; 2], |cell| [cell.x as f32, cell.y as f32])
}

fn copy_ids<'a>(
    ids: &BigUint64Array,
    buffer: &'a mut Vec<u64>,
) -> impl Iterator<Item = AgentId> + Clone + use<'a> {
    buffer.resize(ids.length() as usize, 0);
    ids.copy_to(buffer);
    buffer.iter().map(|&value| AgentId::from_bits(id_bits(value)))
}

fn require_pairs(name: &str, array: &Float32Array, ids: &BigUint64Array) -> Result<()> {
    let (given, needed) = (u64::from(array.length()), 2 * u64::from(ids.length()));
    if given == needed {
        return Ok(());
    }
    Err(Failure::invalid_argument(format!(
        "{name} must have {needed} numbers, an x and a y for each id, but has {given}"
    )))
}
