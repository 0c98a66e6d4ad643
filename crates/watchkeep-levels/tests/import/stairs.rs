//! Stairs, ladders and teleporters.

use watchkeep_levels::{Imported, Importer, Prop, Purpose, WorldLayout};

use crate::worlds::world;
use crate::{import, layer, left_out, links, picture, read, tmx};

/// An object on that cell of a row, with its column as its id. `what` is `Class` or `Class/name`,
/// and each property is `name=value` or `name=#id`.
fn at(column: u32, what: &str, properties: &str) -> String {
    let (class, name) = what.split_once('/').unwrap_or((what, ""));
    let property = |text: &str| {
        let (name, value) = text.split_once('=').unwrap();
        let (kind, value) = value.strip_prefix('#').map_or(("string", value), |id| ("object", id));
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    };
    let (x, properties) =
        (10 * column + 5, String::from_iter(properties.split_whitespace().map(property)));
    format!(
        r#"<object id="{column}" type="{class}" name="{name}" x="{x}" y="5"><properties>{properties}</properties></object>"#
    )
}

/// Each floor is a row whose cell 0 is wall. They are called `f0`, `f1` and so on.
fn floors(objects: &[&[String]]) -> Imported {
    let map = |objects: &&[String]| {
        let objects = format!("<objectgroup>{}</objectgroup>", objects.concat());
        tmx(6, 1, &(layer("Walls", "1,0,0,0,0,0") + &objects))
    };
    let (names, maps) = (["f0.tmx", "f1.tmx", "f2.tmx"], Vec::from_iter(objects.iter().map(map)));
    let world = world(&names.map(|name| (name, 0, 0))[..maps.len()]);
    let mut files = vec![("", &*world)];
    files.extend(names.into_iter().zip(maps.iter().map(String::as_str)));
    read(&Importer::new().with_world_layout(WorldLayout::Floors), &files).unwrap()
}

#[test]
fn an_end_leads_to_what_it_names_or_to_its_namesake() {
    for (one, other, expected) in [
        (at(1, "Stairs", "to=#4"), at(4, "Stairs", ""), "0:1,0 - 0:4,0 stairs"),
        (at(1, "Stairs", "to=#4"), at(4, "Stairs", "to=#1"), "0:1,0 - 0:4,0 stairs"),
        (at(1, "Ladder", "to=4 oneWay=true"), at(4, "Ladder", ""), "0:1,0 > 0:4,0 ladder"),
        (at(1, "Portal", "anything=#4"), at(4, "Portal", ""), "0:1,0 > 0:4,0 teleporter"),
        (at(1, "Warp", "target=#4"), at(4, "Warp", "target=#1"), "0:1,0 - 0:4,0 teleporter"),
        (at(1, "Teleport", "to=pad two_way=yes"), at(4, "/pad", ""), "0:1,0 - 0:4,0 teleporter"),
        (at(1, "Stairs/back", "kind=lift"), at(4, "Stairs/back", ""), "0:1,0 - 0:4,0 lift"),
        (at(1, "/Warp2", ""), at(4, "/Warp2", "one_way=true"), "0:4,0 > 0:1,0 teleporter"),
        (at(1, "Warp/a", "channel=7"), at(4, "Warp/b", "channel=7"), "0:1,0 - 0:4,0 teleporter"),
    ] {
        let imported = floors(&[&[one.clone(), other]]);
        assert_eq!(
            (links(&imported).join(";"), left_out(&imported)),
            (expected.into(), vec![]),
            "{one}"
        );
        assert_eq!(imported.notes.len(), 1, "{one}");
    }
}

#[test]
fn an_end_that_leads_nowhere_is_listed_with_the_cause() {
    for (objects, cause) in [
        (vec![at(1, "Stairs", ""), at(4, "Stairs", "")], "2 Stairs: nothing says where it leads"),
        (vec![at(1, "Warp", "scene=town"), at(4, "Warp", "scene=cave")], "2 Warp: nothing says"),
        (vec![at(1, "Warp/a", "map=town"), at(4, "Warp/a", "map=town")], "is not in this level"),
        (
            vec![at(1, "Warp/a", ""), at(2, "Warp/a", ""), at(3, "Warp/a", "")],
            "3 Warp: nothing says",
        ),
        (vec![at(1, "Stairs", "to=#9")], "is not in this level"),
        (vec![at(1, "Stairs", "to=#1")], "it leads to its own cell"),
        (vec![at(1, "Stairs", "to=x"), at(2, "/x", ""), at(3, "/x", "")], "several objects have"),
        (vec![at(0, "Stairs", "to=#4"), at(4, "Stairs", "")], "Stairs: it is in a wall"),
        (vec![at(1, "Stairs", "to=#9"), at(9, "Stairs", "")], "its other end is outside the level"),
    ] {
        let imported = floors(&[&objects]);
        let listed = left_out(&imported).concat();
        assert!(links(&imported).is_empty() && listed.contains(cause), "{cause}: {listed}");
    }
}

#[test]
fn stairs_that_say_nothing_join_neighbouring_floors() {
    let well = [at(1, "Stairs", ""), at(5, "Stairs", "")];
    let same_place = floors(&[&well, &well, &well[..1]]);
    let expected = ["0:1,0 - 1:1,0 stairs", "1:1,0 - 2:1,0 stairs", "0:5,0 - 1:5,0 stairs"];
    assert_eq!(links(&same_place), expected);
    assert_eq!(same_place.placed[&Purpose::Stairs], 5);

    let (up, down) = (|column| at(column, "StairsUp", ""), |column| at(column, "Stairs/down", ""));
    let dungeon = floors(&[&[down(1)], &[down(1), up(2)], &[up(4)]]);
    assert_eq!(links(&dungeon), ["0:1,0 - 1:2,0 stairs", "1:1,0 - 2:4,0 stairs"]);
    assert!(dungeon.notes[1].contains("was linked to (2, 0) on floor 1, since nothing else fits"));

    let unclear = floors(&[&[up(1), up(2)], &[down(3), down(4)]]);
    assert!(links(&unclear).is_empty() && left_out(&unclear).len() == 2);
}

#[test]
fn an_end_may_name_another_map_or_an_object_in_it() {
    let imported = floors(&[
        &[at(1, "Stairs", "to=f2.tmx"), at(2, "Warp", "map=f1 to=pad"), at(3, "/pad", "")],
        &[at(4, "/pad", "")],
        &[at(2, "Stairs", "to=f1"), at(5, "Stairs", "level=f0")],
    ]);
    assert_eq!(links(&imported), ["0:1,0 - 2:5,0 stairs", "0:2,0 > 1:4,0 teleporter"]);
    assert!(left_out(&imported)[0].contains("it names a map, but not which object"));
}

#[test]
fn a_link_is_locked_as_a_door_is_and_its_cost_is_checked() {
    let ends = [at(1, "Ladder", "to=#4 cost=500"), at(4, "Ladder", "key=red")];
    let imported = floors(&[&ends, &[at(1, "Key", "color=blue"), at(2, "Key", "color=red")]]);
    let link = &imported.level.links()[0];
    let red = imported.level.floors()[1].props().last().unwrap().1;
    assert_eq!((link.cost, link.key.map(Prop::Key)), (99, Some(red)));
    assert!(left_out(&imported)[0].contains("its cost must be a number from 1 to 99"));
    assert!(floors(&[&ends]).notes.concat().contains("No key fits the link at (1, 0)"));
}

#[test]
fn stairs_that_a_rule_marks_are_terrain_too() {
    let objects = r#"<objectgroup name="Land"><object id="1" type="Stairs" width="10" height="10">
        <properties><property name="to" value="top"/></properties></object>
        <object type="Stairs" name="top" x="20" width="10" height="10"/></objectgroup>"#;
    let map = tmx(3, 1, objects);
    let on_floor = import(&["!layer:Land"], &[("", &map)]).unwrap();
    assert_eq!((&*picture(&on_floor), links(&on_floor).len()), (".#.", 1));
    let in_walls = import(&["class:Stairs"], &[("", &map)]).unwrap();
    assert_eq!((&*picture(&in_walls), links(&in_walls).len()), ("#.#", 0));
}

#[test]
fn a_stop_with_no_way_back_is_left_out() {
    let objects = [
        at(1, "Guard", "route=#5"),
        at(2, "Portal", "to=#4"),
        at(4, "Portal", ""),
        at(5, "Stop", ""),
    ];
    let objects = format!("<objectgroup>{}</objectgroup>", objects.concat());
    let imported =
        import(&[], &[("", &tmx(6, 1, &(layer("Walls", "1,0,0,1,0,0") + &objects)))]).unwrap();
    assert!(left_out(&imported).concat().contains("out of his reach"));
    assert!(imported.problems().iter().all(|problem| !problem.message.contains("cannot return")));
}
