//! A world and what its agents know, as plain shapes.

mod tactics;

use crate::door::DoorState;
use crate::event::Event;
use crate::grid::{Grid, Terrain};
use crate::id::{AgentId, Subject};
use crate::math::{Cell, ONE, Vec2};
use crate::names::Id;
use crate::sense::Closeness;
use crate::world::{Agent, Floor, World};

const WALL: Color = [0x1f, 0x22, 0x39, 255];
const FLOOR: Color = [0x46, 0x4e, 0x73, 255];
const COSTLY_FLOOR: Color = [0x2f, 0x4f, 0x6b, 255];
const LOW_WALL: Color = [0x2b, 0x5e, 0x46, 255];
const GLASS: Color = [0x5f, 0x9c, 0xc4, 255];
const CURTAIN: Color = [0x74, 0x3c, 0x80, 255];
const WOOD: Color = [0xcf, 0x96, 0x59, 255];
const DARK: Color = [0x12, 0x13, 0x1f, 255];
const LIGHT: Color = [0xf4, 0xf1, 0xe8, 255];
const AMBER: Color = [0xff, 0xc8, 0x57, 255];
const RED: Color = [0xff, 0x54, 0x68, 255];
const TEAL: Color = [0x2c, 0xc7, 0xa8, 255];
const ICE: Color = [0x4f, 0xd6, 0xff, 255];
const VIOLET: Color = [0xd9, 0x7b, 0xff, 255];

/// The state that a behaviour starts in is grey. The others take these in alphabetical order.
const AT_REST: Color = [0xa9, 0xb1, 0xd4, 255];
const STATES: [Color; 8] = [
    RED,
    [0xff, 0x8a, 0x3d, 255],
    [0x8f, 0xa8, 0xff, 255],
    [0xff, 0x8f, 0xc7, 255],
    AMBER,
    [0xd8, 0xe8, 0x6a, 255],
    ICE,
    [0x8c, 0xd9, 0x7a, 255],
];

type Color = [u8; 4];

/// One layer of debug drawing.
#[doc(alias("debug draw", "gizmo"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overlay {
    /// Terrain, doors, links and lamps.
    Map,
    /// Where squads think that their target could be, and their reports.
    Squads,
    /// The cells in which a target would be seen.
    Sight,
    /// The cells that agents mean to enter.
    Paths,
    /// Their leads, their chosen targets, and the places that they were given.
    Memory,
    /// Agents in the colours of their states, and targets.
    Bodies,
    /// Spots, zones and trails, and how agents that choose a position would score each point now.
    Tactics,
}

/// Something to draw, in the host's units. A colour is red, green, blue and opacity, in sRGB and
/// not premultiplied.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum Shape {
    /// Filled.
    #[non_exhaustive]
    Rect { min: Vec2, max: Vec2, color: [u8; 4] },
    /// Filled.
    #[non_exhaustive]
    Disc { center: Vec2, radius: f32, color: [u8; 4] },
    /// A pixel or two wide.
    #[non_exhaustive]
    Line { from: Vec2, to: Vec2, color: [u8; 4] },
    /// A few characters, centred.
    #[non_exhaustive]
    Label { at: Vec2, text: String, color: [u8; 4] },
}

impl Overlay {
    /// Every layer, in drawing order.
    pub fn all() -> impl Iterator<Item = Self> {
        [
            Self::Map,
            Self::Squads,
            Self::Sight,
            Self::Tactics,
            Self::Paths,
            Self::Memory,
            Self::Bodies,
        ]
        .into_iter()
    }
}

impl crate::Behavior {
    /// The colour in which [`Overlay::Bodies`] shows an agent in that state.
    pub fn color_of(&self, state: &str) -> [u8; 4] {
        let mut others = self.states().filter(|&other| other != self.start_state());
        others
            .position(|other| other == state)
            .map_or(AT_REST, |place| STATES[place % STATES.len()])
    }
}

impl World {
    /// The corners of the grid. Without a grid, the bounding box of all agents and targets, which
    /// spans the whole of any axis that wraps.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        self.this_floor().bounds()
    }

    /// One layer, the lowest shape first, for the part of the world between two corners. With
    /// `only`, what the other agents know is left out. [`Floor::shapes`] shows other floors.
    pub fn shapes(
        &self,
        overlay: Overlay,
        (min, max): (Vec2, Vec2),
        only: Option<AgentId>,
    ) -> Vec<Shape> {
        self.this_floor().shapes(overlay, (min, max), only)
    }
}

impl Floor<'_> {
    /// As [`World::bounds`].
    pub fn bounds(self) -> (Vec2, Vec2) {
        let world = self.world;
        if let Some(grid) = self.grid() {
            return (
                Vec2::default(),
                Vec2::new(grid.width() as f32, grid.height() as f32) * world.config.cell_size,
            );
        }
        let mut points = world.agents().map(Agent::position).chain(world.targets().map(|it| it.1));
        let [mut min, mut max] = [<[f32; 2]>::from(points.next().unwrap_or_default()); 2];
        for Vec2 { x, y } in points {
            (min, max) = ([min[0].min(x), min[1].min(y)], [max[0].max(x), max[1].max(y)]);
        }
        for (axis, period) in
            world.config.torus.periods().into_iter().enumerate().filter(|&(_, period)| period > 0)
        {
            (min[axis], max[axis]) = (0.0, period as f32 / ONE as f32 * world.config.cell_size);
        }
        (min.into(), max.into())
    }

    /// As [`World::shapes`].
    pub fn shapes(
        self,
        overlay: Overlay,
        (min, max): (Vec2, Vec2),
        only: Option<AgentId>,
    ) -> Vec<Shape> {
        let world = self.world;
        let (size, min, max) = (world.config.cell_size, world.cell_at(min), world.cell_at(max));
        let tile = size * world.subdivision() as f32;
        let mut painter = Painter { world, floor: self, size, tile, min, max, shapes: Vec::new() };
        let agents = || world.agents().filter(|agent| only.is_none_or(|only| only == agent.id()));
        let here = || agents().filter(|agent| agent.floor() == self.id());
        match overlay {
            Overlay::Map => self.grid().into_iter().for_each(|grid| painter.map(grid)),
            Overlay::Squads => painter.squads(agents(), only),
            Overlay::Sight => here().for_each(|agent| painter.sight(agent)),
            Overlay::Paths => here().for_each(|agent| painter.path(agent)),
            Overlay::Memory => agents().for_each(|agent| painter.memory(agent)),
            Overlay::Bodies => painter.bodies(),
            Overlay::Tactics => painter.tactics(here(), only.is_some()),
        }
        painter.shapes
    }
}

fn faded([red, green, blue, _]: Color, opacity: f32) -> Color {
    [red, green, blue, (opacity * 255.0) as u8]
}

struct Painter<'w> {
    world: &'w World,
    floor: Floor<'w>,
    /// A cell's width and a tile's, in the host's units.
    size: f32,
    tile: f32,
    min: Cell,
    max: Cell,
    shapes: Vec<Shape>,
}

impl<'w> Painter<'w> {
    fn shows(&self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    /// Fills `count` cells of a row. The margin is a fraction of a cell.
    fn fill(&mut self, first: Cell, count: usize, margin: f32, color: Color) {
        let corner = Vec2::new(first.x as f32 + margin, first.y as f32 + margin);
        let (min, max) = (
            corner * self.size,
            (corner + Vec2::new(count as f32 - 2.0 * margin, 1.0 - 2.0 * margin)) * self.size,
        );
        self.shapes.push(Shape::Rect { min, max, color });
    }

    /// Fills a square as wide as a tile round a cell's centre. The margin is a fraction of a tile.
    fn mark(&mut self, cell: Cell, margin: f32, color: Color) {
        let cells = self.tile / self.size;
        let corner = if self.world.subdivision().is_multiple_of(2) { 0.5 } else { 0.0 };
        let center =
            Vec2::new(cell.x as f32 + 0.5 + corner, cell.y as f32 + 0.5 + corner) * self.size;
        let half = Vec2::new(1.0, 1.0) * ((0.5 - margin) * cells * self.size);
        self.shapes.push(Shape::Rect { min: center - half, max: center + half, color });
    }

    /// The radius is in tiles.
    fn disc(&mut self, center: Vec2, radius: f32, color: Color) {
        self.shapes.push(Shape::Disc { center, radius: radius * self.tile, color });
    }

    fn map(&mut self, grid: &Grid) {
        let mut cells = grid.cells_between(self.min, self.max).peekable();
        while let Some(first) = cells.next() {
            let terrain = grid.terrain(first);
            let is_alike = |cell: &Cell| cell.y == first.y && grid.terrain(*cell) == terrain;
            let count = 1 + std::iter::from_fn(|| cells.next_if(is_alike)).count();
            let color = match terrain {
                Terrain::WALL => WALL,
                Terrain::GLASS => GLASS,
                Terrain::FLOOR => FLOOR,
                _ if terrain.is_low_wall() => LOW_WALL,
                _ if terrain.blocks_sight() => CURTAIN,
                _ => COSTLY_FLOOR,
            };
            self.fill(first, count, 0.0, color);
        }
        for (cell, door) in self.floor.doors() {
            self.fill(cell, 1, 0.08, faded(WOOD, if door.is_open() { 0.25 } else { 1.0 }));
            if door.state() == DoorState::Locked {
                self.disc(self.world.cell_center(cell), 0.16 * self.size / self.tile, DARK);
            }
        }
        self.links();
        let floor = self.floor;
        for (_, lamp) in self
            .world
            .state
            .space
            .lamps
            .all()
            .iter()
            .filter(|(_, lamp)| lamp.radius > 0 && floor.coordinates.holds(lamp.position))
        {
            let center = self.world.position_of(lamp.position);
            self.disc(center, 0.4, faded(LIGHT, 0.2));
            self.disc(center, 0.14, LIGHT);
        }
    }

    /// Each end is a ring. One that leads to another floor has that floor's number in it.
    fn links(&mut self) {
        let (world, floor) = (self.world, self.floor.id());
        for (_, link) in world.links() {
            let color = faded(ICE, if link.is_open() { 1.0 } else { 0.3 });
            let [from, to] = link.ends().map(|(floor, cell)| (floor, world.cell_center(cell)));
            if (from.0, to.0) == (floor, floor) {
                self.shapes.push(Shape::Line { from: from.1, to: to.1, color: faded(color, 0.3) });
            }
            for ((_, at), (other, _)) in
                [(from, to), (to, from)].into_iter().filter(|it| it.0.0 == floor)
            {
                self.disc(at, 0.42, color);
                self.disc(at, 0.32, DARK);
                self.shapes.extend((other != floor).then(|| Shape::Label {
                    at,
                    text: other.number().to_string(),
                    color,
                }));
            }
        }
    }

    fn squads(&mut self, agents: impl Iterator<Item = Agent<'w>>, only: Option<AgentId>) {
        let mut maps: Vec<_> = agents.filter_map(Agent::search_map).collect();
        let mut drawn = std::collections::BTreeSet::new();
        maps.retain(|&map| drawn.insert(std::ptr::from_ref(map)));
        for map in maps {
            let highest = map.likeliest_anywhere().map_or(1.0, |cell| map.chance(cell));
            for (cell, chance) in map.cells_on(self.floor.id()) {
                if self.shows(cell) {
                    self.mark(cell, 0.0, faded(VIOLET, 0.14 + 0.7 * (chance / highest).sqrt()));
                }
            }
        }
        for event in self.world.events() {
            if let Event::Told { agent, report } = *event
                && only.is_none_or(|only| only == agent || only == report.from)
                && let [Some(from), Some(to)] = [report.from, agent].map(|id| {
                    self.world
                        .agent(id)
                        .ok()
                        .filter(|it| it.floor() == self.floor.id())
                        .map(Agent::position)
                })
            {
                let color = if report.by_radio { ICE } else { LIGHT };
                self.shapes.push(Shape::Line { from, to, color });
            }
        }
    }

    fn sight(&mut self, agent: Agent<'_>) {
        for (cell, closeness) in agent.cells_in_sight(self.min, self.max) {
            let opacity = if closeness == Closeness::Near { 0.45 } else { 0.22 };
            self.fill(cell, 1, 0.0, faded(AMBER, opacity));
        }
    }

    fn path(&mut self, agent: Agent<'_>) {
        let (mut from, color) = (agent.position(), agent.behavior().color_of(agent.state()));
        for cell in agent.path() {
            let to = self.world.cell_center(cell);
            if self.shows(cell) {
                self.shapes.push(Shape::Line { from, to, color });
            }
            from = to;
        }
    }

    fn memory(&mut self, agent: Agent<'_>) {
        let floor = self.floor.id();
        if let Some(target) =
            agent.target().filter(|it| (it.floor, agent.floor()) == (floor, floor))
        {
            let color = faded(RED, if target.is_in_sight { 0.8 } else { 0.3 });
            self.shapes.push(Shape::Line { from: agent.position(), to: target.position, color });
        }
        let Some(navigation) = &agent.data.mind.navigation else { return };
        let places = agent.behavior().places().zip(0..).flat_map(|(name, place)| {
            navigation
                .points_of(Id(place))
                .iter()
                .map(move |at| (at.cell(), name.to_owned(), LIGHT))
        });
        let leads = agent
            .packed_leads()
            .zip(1..)
            .map(|(lead, depth)| (lead.cell, format!("?{depth}"), AMBER));
        for (cell, text, color) in places.chain(leads).filter(|it| agent.floors().of(it.0) == floor)
        {
            let cell = agent.floors().unpack(cell);
            if self.shows(cell) {
                self.mark(cell, 0.1, color);
                self.mark(cell, 0.18, DARK);
                self.shapes.push(Shape::Label { at: self.world.cell_center(cell), text, color });
            }
        }
    }

    /// Writes the name, or else the kind, under a body.
    fn caption(&mut self, subject: Subject, at: Vec2) {
        let text = self.world.name_of(subject).or(self.world.kind_of(subject));
        let at = at + Vec2::new(0.0, 0.8 * self.tile);
        self.shapes.extend(text.map(|text| Shape::Label { at, text: text.into(), color: LIGHT }));
    }

    fn bodies(&mut self) {
        let (world, floor) = (self.world, self.floor.id());
        for (_, position, radius) in self.floor.obstacles() {
            self.disc(position, radius / self.tile, WOOD);
        }
        for (id, position) in world.targets().filter(|&(id, _)| world.target_floor(id) == Ok(floor))
        {
            self.disc(position, 0.46, LIGHT);
            self.disc(position, 0.36, TEAL);
            self.caption(Subject::Target(id), position);
        }
        for agent in world.agents() {
            if agent.floor() == floor && self.shows(agent.cell()) {
                let (at, color) = (agent.position(), agent.behavior().color_of(agent.state()));
                self.shapes.push(Shape::Line {
                    from: at,
                    to: at + agent.intent().facing * (0.8 * self.tile),
                    color: LIGHT,
                });
                let radius = agent
                    .data
                    .program()
                    .body
                    .map_or(0.0, |it| it.radius as f32 / ONE as f32)
                    .max(0.46);
                self.disc(at, radius, DARK);
                self.disc(
                    at,
                    radius - 0.08,
                    faded(color, if agent.is_enabled() { 1.0 } else { 0.35 }),
                );
                self.caption(Subject::Agent(agent.id()), at);
                self.shapes.push(Shape::Label {
                    at,
                    text: agent.id().number().to_string(),
                    color: DARK,
                });
            }
        }
    }
}
