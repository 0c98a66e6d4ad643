//! Finds the cells that rules mark.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use watchkeep::{Cell, Grid, Vec2};

use super::drawing::{Drawing, EMPTY, Lattice, Layer, LayerKind, Patch, Thing, TileKind};
use super::error::{Outcome, listed, refuse};
use super::outline::{Outline, Pixel};
use super::placement::Placement;
use super::rule::{Rule, RuleCount, Test};

/// Cells that shapes cover and edges that are tested, in all. It takes a few seconds.
const MAX_WORK: usize = 1_000_000_000;

/// The level's grid, laid over the drawing.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub lattice: Lattice,
    pub width: u32,
    pub height: u32,
}

impl Frame {
    /// That of the finest layer which the rules name.
    pub fn for_rules<'a>(
        drawing: &Drawing,
        rules: impl Iterator<Item = &'a Rule>,
    ) -> Outcome<Self> {
        let names = rules.filter_map(|Rule(test)| match test {
            Test::Layer(name, _) | Test::IntGrid(name, _) => Some(name),
            _ => None,
        });
        let lattices = names
            .flat_map(|name| layers_named(drawing, name))
            .filter_map(|(_, layer)| layer.lattice);
        let lattice =
            lattices.min_by(|a, b| a.step[0].total_cmp(&b.step[0])).unwrap_or(drawing.lattice);
        require_size(lattice.size)?;
        Ok(Self { lattice, width: lattice.size[0] as u32, height: lattice.size[1] as u32 })
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn cell_at(self, pixel: Pixel) -> Cell {
        let [x, y] = [0, 1].map(|axis| {
            ((pixel[axis] - self.lattice.corner[axis]) / self.lattice.step[axis]).floor() as i32
        });
        Cell::new(x, y)
    }

    pub fn placement(self, drawing: &Drawing) -> Placement {
        let [cell_size, corner, world_offset] =
            [self.lattice.step, self.lattice.corner, drawing.world_offset]
                .map(|[x, y]| Vec2::new(x as f32, y as f32));
        Placement { origin: drawing.origin, cell_size, corner, world_offset, top: None }
    }

    fn center(self, axis: usize, cell: usize) -> f64 {
        self.lattice.corner[axis] + (cell as f64 + 0.5) * self.lattice.step[axis]
    }

    /// The columns or rows whose centres lie in the range.
    fn covered(self, axis: usize, pixels: Range<f64>) -> Range<usize> {
        let first_from = |pixel: f64| {
            let cell = ((pixel - self.lattice.corner[axis]) / self.lattice.step[axis] - 0.5).ceil();
            (cell as usize).min(self.lattice.size[axis] as usize)
        };
        first_from(pixels.start)..first_from(pixels.end)
    }
}

pub(super) fn require_size([width, height]: [i64; 2]) -> Outcome<()> {
    let most = i64::from(Grid::MAX_SIDE);
    if (1..=most).contains(&width) && (1..=most).contains(&height) {
        return Ok(());
    }
    refuse(format!("it is {width} × {height} cells, and a level has from 1 to {most} each way"))
}

/// With their places. A name may be a path through groups, and a group stands for what is in it.
fn layers_named<'d, 'n>(drawing: &'d Drawing, name: &'n str) -> Vec<(usize, &'d Layer)> {
    let those = |is_meant: &dyn Fn(&Layer) -> bool| {
        drawing.layers.iter().enumerate().filter(|(_, layer)| is_meant(layer)).collect::<Vec<_>>()
    };
    let named = those(&|layer| layer.name == name);
    if !named.is_empty() {
        return named;
    }
    those(&|layer| {
        let within =
            |rest: &'n str, group: &Rc<str>| rest.strip_prefix(&**group)?.strip_prefix('/');
        layer.groups.iter().any(|group| **group == *name)
            || layer.groups.iter().try_fold(name, within) == Some(&layer.name)
    })
}

pub(super) struct Marker<'d> {
    drawing: &'d Drawing,
    pub frame: Frame,
    work: usize,
    /// The layers and classes whose objects have been taken for terrain.
    used: (BTreeSet<usize>, BTreeSet<String>),
}

impl<'d> Marker<'d> {
    pub fn new(drawing: &'d Drawing, frame: Frame) -> Self {
        Self { drawing, frame, work: 0, used: Default::default() }
    }

    pub fn has_used(&self, thing: &Thing) -> bool {
        self.used.0.contains(&thing.layer) || self.used.1.contains(&thing.class)
    }

    /// For each cell whether any rule marks it, and for each rule how many it marks.
    pub fn mark_all(&mut self, rules: Vec<Rule>) -> Outcome<(Vec<bool>, Vec<RuleCount>)> {
        let (mut all, mut counts) = (vec![false; self.frame.area()], Vec::new());
        for rule in rules {
            let marks = self.mark(&rule)?;
            all.iter_mut().zip(&marks).for_each(|(all, &own)| *all |= own);
            counts.push(RuleCount {
                rule,
                cells: marks.iter().filter(|&&is_marked| is_marked).count(),
            });
        }
        Ok((all, counts))
    }

    /// Visits each cell whose centre lies in the outline, by its column and row.
    pub fn cover(&mut self, outline: &Outline, mut visit: impl FnMut(usize, usize)) -> Outcome<()> {
        let (frame, points) = (self.frame, outline.points());
        let down = || points.iter().map(|point| point[1]);
        for row in
            frame.covered(1, down().fold(f64::MAX, f64::min)..down().fold(f64::MIN, f64::max))
        {
            let y = frame.center(1, row);
            for columns in
                outline.stretches(&points, y).into_iter().map(|stretch| frame.covered(0, stretch))
            {
                self.work += columns.len();
                columns
                    .filter(|&column| outline.holds([frame.center(0, column), y]))
                    .for_each(|column| visit(column, row));
            }
            self.work += 8 * points.len();
            if self.work > MAX_WORK {
                return refuse("its objects cover more than a billion cells in all");
            }
        }
        Ok(())
    }

    fn mark(&mut self, rule @ Rule(test): &Rule) -> Outcome<Vec<bool>> {
        let (drawing, mut marks) = (self.drawing, vec![false; self.frame.area()]);
        let is_listed = |ids: &[u32], id| ids.is_empty() || ids.contains(&id);
        match test {
            Test::Tiles(ids) => self.mark_tiles(&mut marks, |_, id| is_listed(ids, id)),
            Test::Shape => self.mark_kinds(&mut marks, |kind| kind.has_shape),
            Test::Property(name) => {
                let names = || {
                    drawing
                        .tiles
                        .values()
                        .flat_map(|kind| kind.properties.iter())
                        .map(|(name, _)| &**name)
                };
                if !names().any(|known| known == name) {
                    return refuse(format!(
                        "{rule}: no tile has that property; they have {}",
                        listed(names())
                    ));
                }
                self.mark_kinds(&mut marks, |kind| {
                    kind.properties.iter().any(|(own, value)| own == name && value.is_true())
                });
            }
            Test::Objects(class) => {
                if !drawing.things.iter().any(|thing| thing.class == *class) {
                    let classes = drawing
                        .things
                        .iter()
                        .map(|thing| &*thing.class)
                        .filter(|class| !class.is_empty());
                    return refuse(format!(
                        "{rule}: no object has that class; they have {}",
                        listed(classes)
                    ));
                }
                self.used.1.insert(class.clone());
                self.mark_things(&mut marks, |thing| thing.class == *class)?;
            }
            Test::Layer(name, ids) | Test::IntGrid(name, ids) => {
                let (what, is_meant): (_, fn(&Layer) -> bool) = match test {
                    Test::IntGrid(..) => {
                        ("IntGrid layer", |layer| matches!(layer.kind, LayerKind::IntGrid(_)))
                    }
                    _ => ("layer", |_| true),
                };
                let mut layers = layers_named(drawing, name);
                layers.retain(|(_, layer)| is_meant(layer));
                if layers.is_empty() {
                    let names = listed(
                        drawing
                            .layers
                            .iter()
                            .filter(|layer| is_meant(layer))
                            .map(|layer| &*layer.name),
                    );
                    return refuse(format!(
                        "{rule}: there is no {what} \"{name}\"; it has {names}"
                    ));
                }
                layers.iter().for_each(|(_, layer)| {
                    self.mark_patches(&mut marks, layer, &layer.patches, |id| is_listed(ids, id))
                });
                // Where tiles have the name too, as often, the objects are something else.
                if ids.is_empty()
                    && layers
                        .iter()
                        .all(|(_, layer)| layer.kind == LayerKind::Objects || layer.name != *name)
                {
                    let places = BTreeSet::from_iter(layers.iter().map(|&(place, _)| place));
                    self.mark_things(&mut marks, |thing| places.contains(&thing.layer))?;
                    self.used.0.extend(places);
                }
            }
        }
        Ok(marks)
    }

    fn mark_things(
        &mut self,
        marks: &mut [bool],
        is_meant: impl Fn(&Thing) -> bool,
    ) -> Outcome<()> {
        let (width, mut things) =
            (self.frame.width as usize, self.drawing.things.iter().filter(|thing| is_meant(thing)));
        things.try_for_each(|thing| {
            self.cover(&thing.outline, |column, row| marks[row * width + column] = true)
        })
    }

    fn mark_kinds(&self, marks: &mut [bool], is_meant: impl Fn(&TileKind) -> bool) {
        let kinds = BTreeSet::from_iter(
            self.drawing.tiles.iter().filter(|(_, kind)| is_meant(kind)).map(|(&key, _)| key),
        );
        self.mark_tiles(marks, |tileset, id| kinds.contains(&(tileset, id)));
    }

    fn mark_tiles(&self, marks: &mut [bool], is_meant: impl Fn(i64, u32) -> bool) {
        for layer in &self.drawing.layers {
            let patches =
                if layer.kind == LayerKind::Tiles { &layer.patches } else { &layer.auto_tiles };
            self.mark_patches(marks, layer, patches, |id| is_meant(layer.tileset, id));
        }
    }

    /// A layer's offset is for show, so its cells are counted from the frame's own corner.
    fn mark_patches(
        &self,
        marks: &mut [bool],
        layer: &Layer,
        patches: &[Patch],
        is_meant: impl Fn(u32) -> bool,
    ) {
        let (frame, step) = (self.frame, layer.lattice.unwrap_or(self.frame.lattice).step);
        let covered = |axis: usize, cell: i64| {
            let from = frame.lattice.corner[axis] + cell as f64 * step[axis];
            frame.covered(axis, from..from + step[axis])
        };
        for patch in patches {
            for (ids, y) in patch.ids.chunks(patch.width.max(1)).zip(patch.corner[1]..) {
                let rows = covered(1, y);
                for (_, x) in ids
                    .iter()
                    .zip(patch.corner[0]..)
                    .filter(|&(&id, _)| id != EMPTY && is_meant(id))
                {
                    for row in rows.clone() {
                        marks[row * frame.width as usize..][covered(0, x)].fill(true);
                    }
                }
            }
        }
    }
}
