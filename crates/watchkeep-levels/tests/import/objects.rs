//! What the host is told of each object.

use serde_json::json;
use watchkeep::{Cell, Vec2};
use watchkeep_levels::PropertyValue::{Bool, List, Members, Null, Number, Point, Reference, Text};
use watchkeep_levels::{Importer, ObjectShape, Purpose};

use crate::{import, layer, ldtk, picture, property, read, tmx};

#[test]
fn each_object_is_listed_with_its_shape_whatever_became_of_it() {
    let objects = r#"<objectgroup name="Things">
        <object type="Solid" x="10" width="10" height="10"/>
        <object type="Guard" x="20" width="10" height="20"/>
        <object name="pond" x="10" y="10" width="20" height="10" rotation="90"><ellipse/></object>
        <object x="-5" y="5"><polyline points="0,0 10,0 10,10"/></object>
        <object x="5" y="5"/></objectgroup>"#;
    let imported = import(&[], &[("", &tmx(3, 2, objects))]).unwrap();
    let found = Vec::from_iter(imported.objects.iter().map(|it| {
        let points = Vec::from_iter(it.points.iter().map(|at| format!("{},{}", at.x, at.y)));
        (format!("{}/{}", it.class, it.name), it.cell, it.shape, points.join(" "))
    }));
    let expected = [
        ("Solid/", (1, 0), ObjectShape::Rectangle, "1,0 2,0 2,1 1,1"),
        ("Guard/", (2, 1), ObjectShape::Rectangle, "2,0 3,0 3,2 2,2"),
        ("/pond", (0, 2), ObjectShape::Ellipse, "1,1 1,3 0,3 0,1"),
        ("/", (-1, 0), ObjectShape::Polyline, "-0.5,0.5 0.5,0.5 0.5,1.5"),
        ("/", (0, 0), ObjectShape::Point, "0.5,0.5"),
    ];
    let expected = expected.map(|(names, (x, y), shape, points)| {
        (names.into(), Cell::new(x, y), shape, points.into())
    });
    assert_eq!(found, expected);
    let guard = &imported.objects[1];
    assert_eq!((&*guard.layer, guard.purpose), ("Things", Some(Purpose::Guard)));
}

#[test]
fn tiled_properties_keep_their_types_in_both_formats() {
    let xml = r#"<objectgroup><object id="1"><properties>
        <property name="hp" type="int" value="3"/><property name="code" value="007"/>
        <property name="to" type="object" value="2"/><property name="from" type="object" value="0"/>
        <property name="body" type="class"><properties><property name="heavy" type="bool" value="true"/></properties></property>
        <property name="loot" type="list"><item type="float" value="0.5"/>
            <item type="class"><properties><property name="gold" type="int" value="9"/></properties></item></property>
        </properties></object></objectgroup>"#;
    let properties = json!([
        { "name": "hp", "type": "int", "value": 3 }, { "name": "code", "type": "string", "value": "007" },
        { "name": "to", "type": "object", "value": 2 }, { "name": "from", "type": "object", "value": 0 },
        { "name": "body", "type": "class", "value": { "heavy": true } },
        { "name": "loot", "type": "list", "value": [{ "type": "float", "value": 0.5 }, { "type": "class", "value": { "gold": 9 } }] },
    ]);
    let layers = json!([
        { "type": "tilelayer", "data": [1, 0] },
        { "type": "objectgroup", "objects": [{ "id": 1.0, "properties": properties }] },
    ]);
    let json =
        json!({ "width": 2, "height": 1, "tilewidth": 10, "tileheight": 10, "layers": layers });
    let loot = List(vec![Number(0.5), Members([("gold".into(), Number(9.0))].into())]);
    let expected = [
        ("hp", &Number(3.0)),
        ("code", &Text("007".into())),
        ("to", &Reference("2".into())),
        ("from", &Null),
        ("body.heavy", &Bool(true)),
        ("loot", &loot),
    ];
    for map in [tmx(2, 1, &(layer("a", "1,0") + xml)), json.to_string()] {
        let object = import(&["any"], &[("", &map)]).unwrap().objects.remove(0);
        assert_eq!((&*object.id, Vec::from_iter(object.properties())), ("1", expected.into()));
    }
}

#[test]
fn ldtk_fields_keep_their_points_references_and_gaps() {
    let fields = json!([
        { "__identifier": "stops", "__value": [{ "cx": 2, "cy": 0 }, null] },
        { "__identifier": "friend", "__value": { "entityIid": "b" } },
        { "__identifier": "note", "__value": null },
    ]);
    let entity = json!({ "__identifier": "Cat", "iid": "a", "px": [16, 0], "width": 16, "height": 16, "__tags": ["pet"], "fieldInstances": fields });
    let project = ldtk::project(&[
        ldtk::layer("Things", "Entities", [3, 1, 16], json!({ "entityInstances": [entity] })),
        ldtk::layer("Land", "IntGrid", [3, 1, 16], json!({ "intGridCsv": [2, 0, 0] })),
    ]);
    let cat = import(&[], &[("", &project)]).unwrap().objects.remove(0);
    assert_eq!((&*cat.id, &*cat.class, cat.cell), ("a", "Cat", Cell::new(1, 0)));
    let stops = List(vec![Point(Vec2::new(2.5, 0.5)), Null]);
    assert_eq!(
        ["stops", "friend", "note", "pet", "age"].map(|name| cat.property(name)),
        [Some(&stops), Some(&Reference("b".into())), Some(&Null), Some(&Bool(true)), None]
    );
}

#[test]
fn objects_share_what_they_inherit() {
    let long = property("story", "string", &"a".repeat(100_000));
    let objects = format!("<objectgroup>{long}{}</objectgroup>", "<object/>".repeat(2000));
    let map = tmx(2, 1, &(layer("Walls", "1,0") + &objects));
    let used = allocation_counter::measure(|| {
        assert!(import(&[], &[("", &map)]).unwrap().objects[1999].property("story").is_some());
    });
    assert!(used.bytes_max < 20 << 20, "{used:?}");
}

#[test]
fn a_point_among_a_tiles_shapes_is_no_subdivided_wall() {
    let tileset = r#"<tileset firstgid="1" tilewidth="10" tileheight="10"><tile id="0"><objectgroup>
        <object width="2" height="2"/><object x="8" y="8"><point/></object></objectgroup></tile></tileset>"#;
    let map = tmx(1, 1, &(layer("a", "1") + tileset));
    let imported = read(&Importer::new().with_subdivision(2), &[("", &map)]).unwrap();
    assert_eq!(picture(&imported), "#./..");
    assert!(imported.notes[0].contains("collision shapes were taken"));
}
