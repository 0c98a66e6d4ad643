//! The moves that the player considers.

use watchkeep::{Cell, Floor, Vec2};

use super::Rules;
use super::body::{Body, FloorPoint, fits, is_solid};
use super::map::{Index, WAYS, is_at};
use super::planner::Planner;
use super::player::tile_size;
use super::simulation::Simulation;
use super::state::{State, Status, can_close, exit_of};
use super::step::Step;

/// In seconds.
pub(super) const SHORT_WAIT: f32 = 0.4;
const LONG_WAIT: f32 = 2.0;

impl<R: Rules> Planner<'_, R> {
    pub fn add_moves(&self, state: &State<R>, moves: &mut Vec<Step<R::Action>>) {
        let (world, Status { player, keys, throws, .. }) = (state.rules.world(), state.status);
        let (Ok(floor), here) = (world.floor(player.floor), world.cell_at(player.position)) else {
            return;
        };
        if throws > 0 {
            let landings = WAYS[..4].iter().filter_map(|&way| self.landing(floor, here, way));
            moves.extend(landings.map(Step::Throw));
        }
        moves.extend([Step::Wait(LONG_WAIT), Step::Wait(SHORT_WAIT)]);
        for cell in self.beside(here) {
            let can_open = floor.door(cell).is_some_and(|it| !it.is_open() && keys.open(it));
            moves.extend(can_open.then_some(Step::Open(cell)));
            moves.extend(can_close(state, cell).then_some(Step::Close(cell)));
        }
        let map = &self.simulation.map;
        if map.index(player.floor, here).is_some_and(|it| map.has_exit(it)) {
            let links = world.links().filter(|&(link, _)| exit_of(state, link).is_some());
            moves.extend(links.map(|(link, _)| Step::TakeLink(link)));
        }
        moves.extend(state.rules.actions(&player).into_iter().map(Step::Act));
        let ends = WAYS.into_iter().rev().filter_map(|way| self.end_of_run(state, floor, way));
        moves.extend(ends.map(|cell| Step::GoTo(world.cell_center(cell))));
    }

    fn can_enter(&self, floor: Floor<'_>, cell: Cell) -> bool {
        let Simulation { playtest, map, .. } = self.simulation;
        let world = self.simulation.world();
        let is_barred = |index: Index| self.is_barred.get(index) == Some(&true);
        !is_solid(floor, cell)
            && fits(world, floor, cell, playtest.player.radius * tile_size(world))
            && !map.index(floor.id(), cell).is_some_and(is_barred)
    }

    /// How far he runs that way: for a stride, or to the first cell in which he has a new choice.
    fn end_of_run(&self, state: &State<R>, floor: Floor<'_>, (dx, dy): (i32, i32)) -> Option<Cell> {
        let world = state.rules.world();
        let (mut cell, mut end) = (world.cell_at(state.status.player.position), None);
        let is_open = |x, y| self.can_enter(floor, Cell::new(x, y));
        let sides = |Cell { x, y }| [is_open(x + dy, y + dx), is_open(x - dy, y - dx)];
        for _ in 0..self.stride * world.subdivision() {
            let (before, next) = (cell, Cell::new(cell.x + dx, cell.y + dy));
            let cuts_a_corner =
                dx * dy != 0 && !(is_open(next.x, cell.y) && is_open(cell.x, next.y));
            if cuts_a_corner || !is_open(next.x, next.y) {
                break;
            }
            (cell, end) = (next, Some(next));
            let opens = sides(cell).into_iter().zip(sides(before)).any(|(now, was)| now && !was);
            if (opens && dx * dy == 0) || self.offers_a_choice(state, floor, cell) {
                break;
            }
        }
        end
    }

    fn offers_a_choice(&self, state: &State<R>, floor: Floor<'_>, cell: Cell) -> bool {
        let (world, Simulation { playtest, map, .. }) = (state.rules.world(), self.simulation);
        let here = FloorPoint { floor: floor.id(), position: world.cell_center(cell) };
        let keys = playtest.keys.iter().filter(|it| !state.status.keys.has(it.0)).map(|it| it.1);
        self.beside(cell).any(|it| floor.door(it).is_some())
            || map.index(floor.id(), cell).is_some_and(|it| map.has_exit(it))
            || keys.chain([playtest.goals[state.status.goals]]).any(|it| is_at(world, here, it))
            || !state.rules.actions(&Body::at(here)).is_empty()
    }

    /// The cells that he can reach with his hand, in the four straight directions.
    pub fn beside(&self, Cell { x, y }: Cell) -> impl Iterator<Item = Cell> {
        let world = self.simulation.world();
        let reach =
            (self.simulation.playtest.player.radius * world.subdivision() as f32 + 0.5).ceil();
        let along = move |&(dx, dy): &(i32, i32)| {
            (1..=reach as i32).map(move |far| Cell::new(x + dx * far, y + dy * far))
        };
        WAYS[..4].iter().flat_map(along)
    }

    /// Where something lands that he throws that way.
    fn landing(&self, floor: Floor<'_>, from: Cell, (dx, dy): (i32, i32)) -> Option<Vec2> {
        let world = self.simulation.world();
        let range = self.simulation.playtest.player.throw_range * world.subdivision() as f32;
        let flight = (1..=range as i32).map(|far| Cell::new(from.x + dx * far, from.y + dy * far));
        flight.take_while(|&cell| !is_solid(floor, cell)).last().map(|cell| world.cell_center(cell))
    }
}
