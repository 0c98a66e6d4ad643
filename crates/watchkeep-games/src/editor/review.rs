//! What the editor tells a designer, besides a level's own problems.

use watchkeep::Cell;
use watchkeep_levels::{Level, Location, Marker, Orders, Prop, SentryKind};

use crate::sentry::has_prop;

/// What that floor would have no room for at that size, as a noun and a count for each kind. A
/// sentry who falls outside takes his whole route with him.
pub fn outside(
    level: &Level,
    number: usize,
    width: u32,
    height: u32,
) -> Vec<(&'static str, usize)> {
    let is_outside = |Location { floor, cell: Cell { x, y } }| {
        floor == number && (x as u32 >= width || y as u32 >= height)
    };
    let floor = &level.floors()[number];
    let markers = floor.markers().map(|(cell, marker)| {
        let noun = match marker {
            Marker::Start => "start",
            Marker::Gem => "gem",
            Marker::Alarm => "alarm",
            Marker::Sentry if floor.has_camera_at(cell) => "camera",
            Marker::Sentry if floor.has_dog_at(cell) => "dog",
            Marker::Sentry => "sentry",
            _ => "marker",
        };
        (is_outside(Location::new(number, cell)), noun)
    });
    let props = floor.props().map(|(cell, prop)| {
        let noun = match prop {
            Prop::Door | Prop::LockedDoor(_) => "door",
            Prop::Key(_) => "key",
            Prop::Lamp(_) | Prop::OilLamp(_) => "lamp",
            Prop::Chest => "chest",
            Prop::Disguise => "disguise",
            Prop::Alarm => "alarm",
            Prop::Glass => "glass pane",
            Prop::Curtain => "curtain",
            _ => "prop",
        };
        (is_outside(Location::new(number, cell)), noun)
    });
    let stops = level.locations_of(Marker::Sentry).flat_map(|post| {
        let route = orders_at(level, post).map_or(&[][..], |orders| &orders.route);
        let stops = route.iter().map(move |stop| stop.location(post.floor));
        stops.map(move |stop| (is_outside(post) || is_outside(stop), "route stop"))
    });
    let links = level.links().iter().map(|link| (link.ends().into_iter().any(is_outside), "link"));
    let zones = floor.zones().iter().map(|it| (is_outside(Location::new(number, it.min)), "zone"));

    let mut counts = Vec::new();
    let things = markers.chain(props).chain(stops).chain(links).chain(zones);
    for (_, noun) in things.filter(|&(is_lost, _)| is_lost) {
        match counts.iter_mut().find(|(counted, _)| *counted == noun) {
            Some((_, count)) => *count += 1,
            None => counts.push((noun, 1)),
        }
    }
    counts
}

/// What the level has that only guards heed, if its sentries are classic ones.
pub fn ignored_by_sentries(level: &Level) -> Vec<&'static str> {
    let is_no_man = |post| orders_at(level, post).is_some_and(|it| it.is_camera || it.is_dog);
    let posts = || level.locations_of(Marker::Sentry).filter(|&post| !is_no_man(post));
    if level.settings().sentries != SentryKind::Classic || posts().next().is_none() {
        return Vec::new();
    }
    let any = |has: fn(&Orders) -> bool| posts().filter_map(|post| orders_at(level, post)).any(has);
    let features = [
        ("routes", any(|orders| !orders.route.is_empty())),
        ("facings", any(|orders| orders.facing.is_some())),
        ("squads", any(|orders| orders.squad.is_some())),
        ("the dark", level.settings().light_percent < 100),
        ("the blackjack", level.settings().has_blackjack),
        ("disguises", has_prop(level, |prop| prop == Prop::Disguise)),
    ];
    features.into_iter().filter(|&(_, is_there)| is_there).map(|(name, _)| name).collect()
}

pub(super) fn orders_at(level: &Level, post: Location) -> Option<&Orders> {
    level.floors()[post.floor].orders(post.cell)
}
