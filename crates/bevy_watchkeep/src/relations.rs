//! How teams treat each other.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use watchkeep::Relation;

use crate::Simulation;

/// How teams treat each other. Change it at any time; it also holds for each later map.
/// [`watchkeep::World::set_relation`] has the defaults.
#[doc(alias = "faction")]
#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(opaque, Resource, Clone, Debug, Default, PartialEq)]
pub struct Relations {
    /// The lower team comes first.
    pub(crate) pairs: BTreeMap<(u32, u32), Relation>,
}

impl Relations {
    /// Sets the relation of two teams, both ways. It holds until you set another for them.
    pub fn set(&mut self, one: u32, other: u32, relation: Relation) {
        self.pairs.insert((one.min(other), one.max(other)), relation);
    }
}

pub(crate) fn report_relations(wanted: Option<Res<Relations>>, mut simulation: ResMut<Simulation>) {
    let Simulation { world, relations, .. } = &mut *simulation;
    for (&(one, other), &relation) in wanted.iter().flat_map(|wanted| &wanted.pairs) {
        if relations.pairs.insert((one, other), relation) != Some(relation)
            && let Err(error) = world.set_relation(one, other, relation)
        {
            tracing::warn!("the relation of teams {one} and {other} is refused: {error}");
        }
    }
}
