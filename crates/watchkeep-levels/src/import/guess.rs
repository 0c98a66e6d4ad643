//! The rules for a file that came with none.

use std::collections::BTreeSet;

use super::Purpose;
use super::drawing::{Drawing, Layer, LayerKind};
use super::error::{ImportError, Outcome};
use super::frames::Frames;
use super::int_grid::{
    self, IntGrid, called_values, doubtful_values, label, values_in, wall_values,
};
use super::marks::{Marker, Terrain};
use super::names::{
    COLLISION, CREAKY, IsCalled, PASSABLE, WALLS, is_among, means_walls, suggests_walls,
};
use super::properties::{Properties, Value, member_name};
use super::rule::{Rule, RuleCount, Test};

const MOST_CANDIDATES: usize = 24;

/// The rules for walls and for floor that the map's own properties give.
pub(super) fn rules_in(drawing: &Drawing, notes: &mut Vec<String>) -> [Vec<Rule>; 2] {
    ["walls", "floor"].map(|name| {
        let items = drawing.properties.find(&[name]).map_or(&[][..], Value::items);
        let rules = items.iter().filter_map(Value::text).flat_map(|text| text.split([';', '\n']));
        let rules = rules.map(str::trim).filter(|rule| !rule.is_empty());
        // A game may have a property of that name for its own ends.
        rules.map(str::parse).collect::<Outcome<Vec<Rule>>>().unwrap_or_else(|error| {
            notes.push(format!("Its property {name} was passed over, since {error}."));
            Vec::new()
        })
    })
}

/// Objects of that class or in such a layer are left to the furnishing, which also places small ones.
pub(super) fn creaky(drawing: &Drawing) -> Vec<Rule> {
    let is_called = |name: &str| is_among(name, &CREAKY);
    let is_for_objects = |Rule(test): &Rule| match test {
        Test::Layer(name, _) => (drawing.layers_named(name).into_iter())
            .all(|index| drawing.layers[index].kind == LayerKind::Objects),
        test => matches!(test, Test::Objects(_)),
    };
    let rules = [named(drawing, &is_called, called_values), declared(drawing, &is_called)];
    rules.into_iter().flatten().filter(|rule| !is_for_objects(rule)).collect()
}

pub(super) struct Guesser<'d> {
    pub drawing: &'d Drawing,
    pub purposes: &'d [Option<Purpose>],
    pub subdivision: Option<u32>,
}

/// What one rule would mark.
struct Candidate {
    count: RuleCount,
    has_layers: bool,
    has_objects: bool,
}

impl Guesser<'_> {
    /// Properties and classes add up. Of the layers and values that only have such a name, there
    /// must be one at most.
    pub fn walls(&self, notes: &mut Vec<String>) -> Outcome<Vec<Rule>> {
        let (mut rules, mut too_thin) = (Vec::new(), Vec::new());
        for names in [&COLLISION[..], &WALLS] {
            let is_called = |name: &str| is_among(name, names);
            let named = self.survey(named(self.drawing, &is_called, wall_values))?;
            let declared = self.survey(declared(self.drawing, &is_called))?;
            let is_ambiguous = named.iter().filter(|it| it.count.cells > 0).count() > 1;
            let mut is_settled = false;
            let mut candidates = Vec::new();
            for Candidate { count, has_layers, has_objects } in named.into_iter().chain(declared) {
                if count.cells > 0 {
                    // A few solid crates do not say that the layer called `Walls` is only for show.
                    is_settled |= has_layers || !matches!(count.rule.0, Test::Property(_));
                    candidates.push(count);
                } else if has_objects {
                    too_thin.push(count.rule);
                }
            }
            if is_ambiguous {
                let error = ImportError::new("more than one thing could be its walls");
                return Err(ImportError { candidates, ..error });
            }
            rules.extend(candidates.into_iter().map(|count| count.rule));
            if is_settled {
                break;
            }
        }
        // They mark nothing, but taking them lists each of their shapes with the reason.
        rules.append(&mut too_thin);
        let spelt = Vec::from_iter(rules.iter().map(Rule::to_string)).join(" and ");
        notes.push(match rules.len() {
            0 if self.subdivision.is_some()
                && self.survey(vec![Rule(Test::Shape)])?[0].count.cells > 0 =>
            {
                rules.push(Rule(Test::Shape));
                "No rule for walls was given, so the tiles' collision shapes were taken.".into()
            }
            0 => return Err(self.ask_for_a_rule()?),
            1 => format!("No rule for walls was given, so {spelt} was taken for its name."),
            _ => format!("No rule for walls was given, so {spelt} were taken for their names."),
        });
        Ok(rules)
    }

    /// After a guess, points out whatever else may have been meant as wall and is floor.
    pub fn note_the_rest(
        &self,
        frames: &Frames,
        (taken, is_wall): (&[RuleCount], &[bool]),
        notes: &mut Vec<String>,
    ) -> Outcome<()> {
        let drawing = self.drawing;
        let mut rules = named(drawing, &suggests_walls, doubtful_values);
        rules.extend(declared(drawing, &suggests_walls).into_iter().chain([Rule(Test::Shape)]));
        let mut is_told = is_wall.to_vec();
        for rule in rules.iter().filter(|&rule| taken.iter().all(|count| count.rule != *rule)) {
            let marks = Marker::new(drawing, self.purposes, frames).mark(rule, Terrain::Wall)?;
            let mut floor = (0..frames.area()).filter(|&at| marks.cells[at] && !is_told[at]);
            if let Some(first) = floor.next().map(|at| frames.location(at)) {
                let cells = match floor.count() {
                    0 => format!("1 cell that was left as floor, at {first}"),
                    more => format!("{} cells that were left as floor, from {first}", more + 1),
                };
                notes.push(format!("The rule {rule}{} would mark {cells}.", label(drawing, rule)));
            }
            is_told.iter_mut().zip(marks.cells).for_each(|(is_told, own)| *is_told |= own);
        }
        notes.extend(drawing.all_properties().flat_map(Properties::iter).find_map(unread_property));
        Ok(())
    }

    fn ask_for_a_rule(&self) -> Outcome<ImportError> {
        let cause = "no layer or property is called collision, collides, solid or walls, so a rule must say which cells are walls";
        let counts = self.survey(every_rule(self.drawing))?.into_iter().map(|it| it.count);
        let candidates = counts.filter(|count| count.cells > 0).collect();
        Ok(ImportError { candidates, ..ImportError::new(cause) })
    }

    fn survey(&self, rules: Vec<Rule>) -> Outcome<Vec<Candidate>> {
        let survey_one = |rule: Rule| {
            let frames = Frames::for_rules(self.drawing, [&rule].into_iter(), self.subdivision)?;
            let marks =
                Marker::new(self.drawing, self.purposes, &frames).mark(&rule, Terrain::Wall)?;
            let (has_layers, has_objects) = (marks.has_layers, marks.has_objects);
            Ok(Candidate {
                count: RuleCount { rule, cells: marks.count() },
                has_layers,
                has_objects,
            })
        };
        rules.into_iter().map(survey_one).collect()
    }
}

/// A note on a property that seems to be about walls, but that no rule can take.
fn unread_property((name, value): (&str, &Value)) -> Option<String> {
    let text = value.text().unwrap_or("");
    let said = match value.truth() {
        None if means_walls(member_name(name)) => {
            format!("has \"{text:.40}\", which is neither true nor false and")
        }
        None if means_walls(text) && !is_among(member_name(name), &["type", "kind"]) => {
            format!("has \"{text}\", which is no class and")
        }
        Some(false) if is_among(member_name(name), &PASSABLE) => "is false somewhere, which".into(),
        _ => return None,
    };
    Some(format!("The property {name} {said} makes no wall."))
}

/// A rule for each layer and group with such a name. `values` picks an IntGrid's, a list for each rule.
fn named(
    drawing: &Drawing,
    is_called: IsCalled<'_>,
    values: fn(IntGrid<'_>, IsCalled<'_>) -> Vec<Vec<u32>>,
) -> Vec<Rule> {
    let layer_names = BTreeSet::from_iter(drawing.layers.iter().map(|layer| &*layer.name));
    let mut int_grids = int_grid::by_name(drawing);
    let tests = |layer: &Layer| match layer.groups.iter().find(|group| is_called(&group.name)) {
        Some(group) => {
            let slash = if layer_names.contains(&*group.name) { "/" } else { "" };
            vec![Test::Layer(format!("{}{slash}", group.name), Vec::new())]
        }
        None if matches!(layer.kind, LayerKind::IntGrid(_)) => {
            let lists = int_grids.remove(&*layer.name).map(|all| values(IntGrid(&all), is_called));
            let lists = lists.into_iter().flatten().filter(|list| !list.is_empty());
            lists.map(|list| Test::IntGrid(layer.name.clone(), list)).collect()
        }
        None if is_called(&layer.name) => vec![Test::Layer(layer.name.clone(), Vec::new())],
        None => Vec::new(),
    };
    first_distinct(drawing.layers.iter().flat_map(tests))
}

/// A rule for each property and class with such a name.
fn declared(drawing: &Drawing, is_called: IsCalled<'_>) -> Vec<Rule> {
    let properties = true_properties(drawing).filter(|name| is_called(member_name(name)));
    let classes = class_tests(drawing, is_called);
    first_distinct(properties.map(|name| Test::Property(name.into())).chain(classes))
}

/// The likeliest first.
fn every_rule(drawing: &Drawing) -> Vec<Rule> {
    let is_int_grid = |layer: &&Layer| matches!(layer.kind, LayerKind::IntGrid(_));
    let mut int_grids = int_grid::by_name(drawing);
    let values = drawing.layers.iter().filter(is_int_grid).flat_map(|layer| {
        let values = int_grids.remove(&*layer.name).map(|all| values_in(IntGrid(&all)));
        values.into_iter().flatten().map(|value| Test::IntGrid(layer.name.clone(), vec![value]))
    });
    let of_tiles = drawing.tile_kinds().flat_map(|kind| kind.properties.iter());
    let of_tiles =
        of_tiles.filter(|(_, value)| value.is_true() && value.number().is_none_or(|it| it == 1.0));
    let properties = BTreeSet::from_iter(of_tiles.map(|(name, _)| name));
    let properties = properties.into_iter().map(|name| Test::Property(name.into()));
    // A world has each of its layers in every map.
    let mut seen = BTreeSet::new();
    let layers = (drawing.layers.iter().filter(|layer| !is_int_grid(layer)))
        .filter(|layer| seen.insert(Vec::from_iter(layer.names())));
    let layers = layers.take(MOST_CANDIDATES).map(|layer| {
        let is_shared = drawing.layers_named(&layer.name).len() > 1;
        let groups = layer.groups.iter().filter(|_| is_shared).map(|it| format!("{}/", it.name));
        Test::Layer(groups.chain([layer.name.clone()]).collect(), Vec::new())
    });
    let classes = class_tests(drawing, &|_| true);
    first_distinct(values.chain([Test::Shape]).chain(properties).chain(layers).chain(classes))
}

fn first_distinct(tests: impl Iterator<Item = Test>) -> Vec<Rule> {
    let mut rules = Vec::new();
    for rule in tests.map(Rule) {
        if rules.len() == MOST_CANDIDATES {
            break;
        } else if !rules.contains(&rule) {
            rules.push(rule);
        }
    }
    rules
}

/// The names of the properties that are true of something.
fn true_properties(drawing: &Drawing) -> impl Iterator<Item = &str> {
    let all = drawing.all_properties().flat_map(Properties::iter);
    BTreeSet::from_iter(all.filter(|(_, value)| value.is_true()).map(|(name, _)| name)).into_iter()
}

fn class_tests(drawing: &Drawing, is_called: IsCalled<'_>) -> Vec<Test> {
    let of_others = BTreeSet::from_iter(drawing.tile_and_layer_classes());
    let of_objects = BTreeSet::from_iter(drawing.object_classes());
    let test = |&class: &&str| match of_others.contains(class) {
        true => Test::Class(class.into()),
        false => Test::Objects(class.into()),
    };
    of_objects.union(&of_others).filter(|class| is_called(class)).map(test).collect()
}
