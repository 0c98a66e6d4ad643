//! What the editor tells a designer, besides a level's own problems.

use watchkeep::Cell;
use watchkeep_levels::{Level, Marker, Orders, Prop, SentryKind};

/// What a level of that size would have no room for, as a noun and a count for each kind. A sentry
/// who falls outside takes his whole route with him.
pub fn outside(level: &Level, width: u32, height: u32) -> Vec<(&'static str, usize)> {
    let is_outside = |cell: Cell| cell.x as u32 >= width || cell.y as u32 >= height;
    let markers = level.markers().map(|(cell, marker)| {
        let noun = match marker {
            Marker::Start => "start",
            Marker::Gem => "gem",
            Marker::Alarm => "alarm",
            Marker::Sentry if level.has_camera_at(cell) => "camera",
            Marker::Sentry => "sentry",
            _ => "marker",
        };
        (cell, noun)
    });
    let props = level.props().map(|(cell, prop)| {
        let noun = match prop {
            Prop::Door | Prop::LockedDoor(_) => "door",
            Prop::Key(_) => "key",
            Prop::Lamp(_) => "lamp",
            Prop::Alarm => "alarm",
            Prop::Glass => "glass pane",
            Prop::Curtain => "curtain",
            _ => "prop",
        };
        (cell, noun)
    });
    let stops = level.sentries().flat_map(|post| {
        let route = level.orders(post).map_or(&[][..], |orders| &orders.route);
        route
            .iter()
            .map(move |stop| (if is_outside(post) { post } else { stop.cell }, "route stop"))
    });

    let mut counts = Vec::new();
    for (_, noun) in markers.chain(props).chain(stops).filter(|&(cell, _)| is_outside(cell)) {
        match counts.iter_mut().find(|(counted, _)| *counted == noun) {
            Some((_, count)) => *count += 1,
            None => counts.push((noun, 1)),
        }
    }
    counts
}

/// What the level has that only guards heed, if its sentries are classic ones.
pub fn ignored_by_sentries(level: &Level) -> Vec<&'static str> {
    let posts = || level.sentries().filter(|&post| !level.has_camera_at(post));
    if level.settings().sentries != SentryKind::Classic || posts().next().is_none() {
        return Vec::new();
    }
    let any = |has: fn(&Orders) -> bool| posts().filter_map(|post| level.orders(post)).any(has);
    let features = [
        ("routes", any(|orders| !orders.route.is_empty())),
        ("facings", any(|orders| orders.facing.is_some())),
        ("squads", any(|orders| orders.squad.is_some())),
        ("the dark", level.settings().light_percent < 100),
    ];
    features.into_iter().filter(|&(_, is_there)| is_there).map(|(name, _)| name).collect()
}
