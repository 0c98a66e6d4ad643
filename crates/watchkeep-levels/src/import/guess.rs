//! The rules for a file that came with none.

use std::collections::BTreeSet;

use super::drawing::{Drawing, EMPTY, Layer, LayerKind, find, plain};
use super::error::{ImportError, Outcome};
use super::marks::{Frame, Marker};
use super::rule::{Rule, RuleCount, Test};

const COLLISION: [&str; 10] = [
    "collision",
    "collisions",
    "collisionlayer",
    "collide",
    "collides",
    "collider",
    "colliders",
    "collidable",
    "solid",
    "solids",
];
/// These are often for show, so they count only where none of the others is found.
const WALLS: [&str; 2] = ["wall", "walls"];
pub(super) const CREAKY: [&str; 3] = ["creaky", "creak", "creakyfloor"];

const LONGEST_NAME: usize = 64;
const MOST_CANDIDATES: usize = 24;

pub(super) fn walls_and_floor(
    drawing: &Drawing,
    notes: &mut Vec<String>,
) -> Outcome<(Vec<Rule>, Vec<Rule>)> {
    let [walls, floor] = ["walls", "floor"].map(|name| {
        let text = find(&drawing.properties, &[name]).and_then(|value| value.text()).unwrap_or("");
        // A game may have a property of that name for its own ends.
        let rules = text.split([';', '\n']).map(str::trim).filter(|rule| !rule.is_empty());
        rules.map(str::parse).collect::<Outcome<Vec<Rule>>>().unwrap_or_else(|error| {
            notes.push(format!("Its property {name} was passed over, since {error}."));
            Vec::new()
        })
    });
    if !(walls.is_empty() && floor.is_empty()) {
        return Ok((walls, floor));
    }
    for names in [&COLLISION[..], &WALLS] {
        let candidates = counted(drawing, called(drawing, names))?;
        match &candidates[..] {
            [] => {}
            [RuleCount { rule, .. }] => {
                notes.push(format!(
                    "No rule for walls was given, so {rule} was taken for its name."
                ));
                return Ok((vec![rule.clone()], Vec::new()));
            }
            _ => {
                return Err(ImportError {
                    candidates,
                    ..ImportError::new("more than one thing could be its walls")
                });
            }
        }
    }
    let cause = "no layer or property is called collision, collides, solid or walls, so a rule must say which cells are walls";
    Err(ImportError {
        candidates: counted(drawing, every_rule(drawing))?,
        ..ImportError::new(cause)
    })
}

/// Objects are left to the furnishing, since a small one covers no cell's centre.
pub(super) fn creaky(drawing: &Drawing) -> Vec<Rule> {
    let is_for_objects = |Rule(test): &Rule| match test {
        Test::Layer(name, _) => drawing
            .layers
            .iter()
            .any(|layer| layer.name == *name && layer.kind == LayerKind::Objects),
        test => matches!(test, Test::Objects(_)),
    };
    called(drawing, &CREAKY).into_iter().filter(|rule| !is_for_objects(rule)).collect()
}

/// A rule for each layer, value, property and class with one of these plain names.
fn called(drawing: &Drawing, names: &[&str]) -> Vec<Rule> {
    let is_called = |name: &str| names.contains(&&*plain(name));
    let mut tests = Vec::new();
    for layer in &drawing.layers {
        if let Some(group) =
            layer.groups.iter().find(|group| group.len() <= LONGEST_NAME && is_called(group))
        {
            tests.push(Test::Layer(group.to_string(), Vec::new()));
            continue;
        }
        let is_meant = is_called(&layer.name)
            || find(&layer.properties, names).is_some_and(|value| value.is_true());
        let LayerKind::IntGrid(labels) = &layer.kind else {
            tests.extend(is_meant.then(|| Test::Layer(layer.name.clone(), Vec::new())));
            continue;
        };
        let is_labelled = |label: &str| {
            is_called(label) || (is_meant && names == COLLISION && WALLS.contains(&&*plain(label)))
        };
        let labelled: Vec<_> = labels
            .iter()
            .filter(|(_, label)| is_labelled(label))
            .map(|(&value, _)| value)
            .collect();
        if !labelled.is_empty() {
            tests.push(Test::IntGrid(layer.name.clone(), labelled));
        } else if is_meant {
            tests.extend(values_of(layer));
        }
    }
    tests.extend(
        tile_properties(drawing)
            .into_iter()
            .filter(|name| is_called(name))
            .map(|name| Test::Property(name.into())),
    );
    // Those in a layer with such a name are counted already.
    let apart = drawing.things.iter().filter(|thing| {
        !tests.contains(&Test::Layer(drawing.layers[thing.layer].name.clone(), Vec::new()))
    });
    let classes = BTreeSet::from_iter(apart.map(|thing| &*thing.class));
    tests.extend(
        classes
            .into_iter()
            .filter(|class| is_called(class))
            .map(|class| Test::Objects(class.into())),
    );
    tests.dedup();
    tests.into_iter().take(MOST_CANDIDATES).map(Rule).collect()
}

/// The likeliest first.
fn every_rule(drawing: &Drawing) -> Vec<Rule> {
    let is_int_grid = |layer: &&Layer| matches!(layer.kind, LayerKind::IntGrid(_));
    let values = drawing.layers.iter().filter(is_int_grid).flat_map(values_of);
    let properties = tile_properties(drawing).into_iter().map(|name| Test::Property(name.into()));
    let layers = drawing
        .layers
        .iter()
        .filter(|layer| !is_int_grid(layer))
        .map(|layer| Test::Layer(layer.name.clone(), Vec::new()));
    let classes = BTreeSet::from_iter(
        drawing.things.iter().map(|thing| &*thing.class).filter(|class| !class.is_empty()),
    );
    let classes = classes.into_iter().map(|class| Test::Objects(class.into()));
    let tests = values.chain([Test::Shape]).chain(properties).chain(layers).chain(classes);
    tests.take(MOST_CANDIDATES).map(Rule).collect()
}

/// One for each value that an IntGrid holds.
fn values_of(layer: &Layer) -> impl Iterator<Item = Test> {
    let mut values = BTreeSet::new();
    values
        .extend(layer.patches.iter().flat_map(|patch| &patch.ids).filter(|&&value| value != EMPTY));
    values.into_iter().map(|value| Test::IntGrid(layer.name.clone(), vec![value]))
}

/// Those that are true of some tile.
fn tile_properties(drawing: &Drawing) -> BTreeSet<&str> {
    let all = drawing.tiles.values().flat_map(|kind| kind.properties.iter());
    all.filter(|(_, value)| value.is_true()).map(|(name, _)| &**name).collect()
}

/// Each once, if it marks anything.
fn counted(drawing: &Drawing, rules: Vec<Rule>) -> Outcome<Vec<RuleCount>> {
    let mut candidates = Vec::<RuleCount>::new();
    for rule in rules {
        if candidates.iter().all(|known| known.rule != rule) {
            let frame = Frame::for_rules(drawing, [&rule].into_iter())?;
            candidates.extend(
                Marker::new(drawing, frame)
                    .mark_all(vec![rule])?
                    .1
                    .into_iter()
                    .filter(|count| count.cells > 0),
            );
        }
    }
    Ok(candidates)
}
