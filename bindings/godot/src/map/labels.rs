//! The words by which tiles and bodies say what terrain they are.

use godot::prelude::*;
use watchkeep::Terrain;

use crate::convert::byte;
use crate::problem::{Outcome, refuse};

/// The name of a tile set's custom data layer, or of a node's metadata.
pub const TERRAIN: &str = "watchkeep_terrain";
pub const COST: &str = "watchkeep_cost";

const IGNORE: &str = "ignore";
const WORDS: [(&str, Terrain); 5] = [
    ("wall", Terrain::WALL),
    ("low_wall", Terrain::LOW_WALL),
    ("glass", Terrain::GLASS),
    ("curtain", Terrain::CURTAIN),
    ("floor", Terrain::FLOOR),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    /// It is a wall if it collides.
    Missing,
    Ignore,
    Terrain(Terrain),
}

impl Label {
    pub fn of_node(node: &Node) -> Outcome<Self> {
        let meta = |name| if node.has_meta(name) { node.get_meta(name) } else { Variant::nil() };
        Self::parse(&meta(TERRAIN), &meta(COST))
    }

    /// Nil, an empty word and a cost of 0 each say nothing.
    pub fn parse(word: &Variant, cost: &Variant) -> Outcome<Self> {
        let word = if word.is_nil() { String::new() } else { word.to_string() };
        let cost = match cost.try_to_relaxed::<i32>() {
            _ if cost.is_nil() => None,
            Ok(0) => None,
            Ok(cost) => Some(Terrain::costing(byte(COST, cost)?)?),
            Err(_) => return refuse(format!("{COST} is \"{cost}\", but must be a whole number")),
        };
        let terrain = match word.as_str() {
            IGNORE => return Ok(Self::Ignore),
            "" => None,
            word => Some(terrain_named(word)?),
        };
        let both = terrain.into_iter().chain(cost).reduce(Terrain::combined_with);
        Ok(both.map_or(Self::Missing, Self::Terrain))
    }

    pub fn or(self, other: Self) -> Self {
        if self == Self::Missing { other } else { self }
    }
}

fn terrain_named(word: &str) -> Outcome<Terrain> {
    let Some(&(_, terrain)) = WORDS.iter().find(|it| it.0 == word) else {
        let words = WORDS.map(|it| it.0).join(", ");
        return refuse(format!("{TERRAIN} is \"{word}\", but must be {words} or {IGNORE}"));
    };
    Ok(terrain)
}
