//! Which values of an LDtk IntGrid a guess takes. Each list of values becomes one rule.

use std::collections::{BTreeMap, BTreeSet};

use super::Purpose;
use super::drawing::{Drawing, Layer, LayerKind, filled_cells};
use super::names::{CREAKY, IsCalled, OPEN, is_among, means_collision, means_walls};
use super::rule::{Rule, Test};

/// The IntGrid layers of one name: one for each level of a world. They have the same definition.
#[derive(Clone, Copy)]
pub(super) struct IntGrid<'d>(pub &'d [&'d Layer]);

impl<'d> IntGrid<'d> {
    pub fn name(self) -> &'d str {
        &self.0[0].name
    }

    /// The value of each cell that has one.
    fn cells(self) -> impl Iterator<Item = u32> {
        self.0.iter().flat_map(|layer| filled_cells(&layer.patches)).map(|(_, value)| value)
    }

    fn area(self) -> i64 {
        self.0.iter().filter_map(|layer| layer.lattice).map(|it| it.size[0] * it.size[1]).sum()
    }
}

/// The drawing's IntGrid layers by their names.
pub(super) fn by_name(drawing: &Drawing) -> BTreeMap<&str, Vec<&Layer>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for layer in drawing.layers.iter().filter(|it| matches!(it.kind, LayerKind::IntGrid(_))) {
        all.entry(&*layer.name).or_default().push(layer);
    }
    all
}

/// The distinct values that an IntGrid holds.
pub(super) fn values_in(layer: IntGrid<'_>) -> Vec<u32> {
    let mut values = BTreeSet::new();
    values.extend(layer.cells());
    values.into_iter().collect()
}

/// A value's name, and its group's.
fn names_of(layer: IntGrid<'_>, value: u32) -> [&str; 2] {
    match &layer.0[0].kind {
        LayerKind::IntGrid(names) if let Some([name, group]) = names.get(&value) => [name, group],
        _ => [""; 2],
    }
}

/// The values with such a name. Failing those, each value of a layer with such a name.
pub(super) fn called_values(layer: IntGrid<'_>, is_called: IsCalled<'_>) -> Vec<Vec<u32>> {
    let values = values_in(layer);
    let has_name = |&value: &u32| names_of(layer, value).into_iter().any(is_called);
    match Vec::from_iter(values.iter().copied().filter(has_name)) {
        called if called.is_empty() && is_called(layer.name()) => {
            values.into_iter().map(|value| vec![value]).collect()
        }
        called => vec![called],
    }
}

/// In a layer of collisions or walls, every value is wall unless its name says otherwise.
pub(super) fn wall_values(layer: IntGrid<'_>, is_called: IsCalled<'_>) -> Vec<Vec<u32>> {
    let called = called_values(layer, is_called);
    if !means_walls(layer.name()) || called.iter().all(Vec::is_empty) {
        return called;
    }
    let is_labelled = |&value: &u32| names_of(layer, value).into_iter().any(means_walls);
    let is_open = |name: &str| {
        let is_on_floor = |purpose: Purpose| purpose != Purpose::Glass && !purpose.is_a_link();
        is_among(name, &OPEN) || Purpose::called(name).is_some_and(is_on_floor)
    };
    let mut solid = values_in(layer);
    solid.retain(|value| is_labelled(value) || !names_of(layer, *value).into_iter().any(is_open));
    let labelled = Vec::from_iter(solid.iter().copied().filter(is_labelled));

    // A layer that is only called `Walls` often has a second, nameless value for the floor.
    let is_clear = means_collision(layer.name())
        || !labelled.is_empty()
        || solid.iter().all(|&value| names_of(layer, value) != [""; 2]);
    let is_solid = |value: &u32| solid.binary_search(value).is_ok();
    let leaves_floor = (layer.cells().filter(is_solid).count() as i64) < layer.area();
    match () {
        _ if is_clear && leaves_floor && !solid.is_empty() => vec![solid],
        _ if !labelled.is_empty() => vec![labelled],
        _ => called,
    }
}

/// Each value of a layer that has anything to do with walls, unless it is plainly floor.
pub(super) fn doubtful_values(layer: IntGrid<'_>, is_called: IsCalled<'_>) -> Vec<Vec<u32>> {
    let mut values = values_in(layer);
    let has_name = |&value: &u32| names_of(layer, value).into_iter().any(is_called);
    let is_about_walls = is_called(layer.name()) || values.iter().any(has_name);
    let is_floor =
        |name| is_among(name, &["floor", "floors", "walkable"]) || is_among(name, &CREAKY);
    values.retain(|&value| is_about_walls && !names_of(layer, value).into_iter().any(is_floor));
    values.into_iter().map(|value| vec![value]).collect()
}

/// The name of the one value that a rule marks, in brackets.
pub(super) fn label(drawing: &Drawing, Rule(test): &Rule) -> String {
    let Test::IntGrid(layer, values) = test else { return String::new() };
    let all = by_name(drawing);
    let mut names = all.get(&**layer).into_iter().flat_map(|it| names_of(IntGrid(it), values[0]));
    names.find(|name| !name.is_empty()).map_or(String::new(), |name| format!(" (\"{name}\")"))
}
