//! The crows game, without a screen.

mod breeds;
mod flock;
mod hits;
mod mind;
mod objects;
mod waves;

use watchkeep::Behavior;
use watchkeep_games::crows::{Object, Settings, Sky};

fn sky(settings: Settings) -> Sky {
    Sky::new(settings, &Behavior::crow()).unwrap()
}

fn with_crows(crows: u32) -> Settings {
    Settings { crows, ..Settings::default() }
}

fn in_slot(sky: &Sky, slot: u32) -> Option<Object> {
    sky.objects().find(|&(at, _)| at == slot).map(|(_, &object)| object)
}

fn of_kind(sky: &Sky, name: &str) -> Vec<(u32, Object)> {
    let all = sky.objects().map(|(slot, &object)| (slot, object));
    all.filter(|(_, object)| object.kind().name() == name).collect()
}
