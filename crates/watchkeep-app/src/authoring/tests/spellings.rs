//! The exact text that an edit leaves, for each way of writing a table or a list.

use super::document;
use crate::authoring::{Document, Owner, Path, Step, Value, states};

fn path(dotted: &str) -> Path {
    dotted.split('.').map(|step| step.parse().map_or(step.into(), Step::Index)).collect()
}

fn value(text: &str) -> Value {
    Value::parse(&format!("it = {text}")).unwrap().get("it").unwrap().clone()
}

fn set(document: &mut Document, dotted: &str, text: &str) {
    let (table, key) =
        dotted.rsplit_once('.').map_or((Path::new(), dotted), |it| (path(it.0), it.1));
    let insert = |file: &mut Value| {
        file.at_mut(&table).unwrap().table_mut().unwrap().insert(key.into(), value(text))
    };
    document.edit(insert).unwrap();
}

fn list(document: &mut Document, dotted: &str, change: impl FnOnce(&mut Vec<Value>)) {
    document.edit(|file| change(file.at_mut(&path(dotted)).unwrap().list_mut().unwrap())).unwrap();
}

fn state(name: &str) -> Owner {
    Owner::State(name.into())
}

#[test]
fn a_value_changes_in_place_and_a_new_key_follows_its_neighbours() {
    let mut it = document(
        "# Top\nsight.range = 0x8 # far\nspeed   =   2.50\nsight.near = 3\nbody = {}\n\n[hearing] # ears\n\n[[states.a.rules]]\nenter = 'a'",
    );
    set(&mut it, "sight.near", "4.5");
    set(&mut it, "sight.angle", "90");
    set(&mut it, "body.radius", "1");
    set(&mut it, "hearing.range", "6");
    set(&mut it, "states.a.speed", "2");
    set(&mut it, "memory", "{ capacity = 1 }");
    assert_eq!(
        it.text(),
        "# Top\nsight.range = 0x8 # far\nspeed   =   2.50\nsight.near = 4.5\nsight.angle = 90\nbody = { radius = 1 }\n\n\
         [hearing] # ears\nrange = 6\n\n[states.a]\nspeed = 2\n\n[[states.a.rules]]\nenter = 'a'\n\n[memory]\ncapacity = 1"
    );
}

#[test]
fn a_rule_takes_its_comments_along() {
    let mut inline = document(
        "[states.a]\nrules = [\n  # One\n  { enter = 'x' }, # first\n  { enter = 'y' } # second\n]\n",
    );
    list(&mut inline, "states.a.rules", |rules| rules.swap(0, 1));
    assert_eq!(
        inline.text(),
        "[states.a]\nrules = [\n  { enter = 'y' }, # second\n  # One\n  { enter = 'x' }, # first\n]\n"
    );
    list(&mut inline, "states.a.rules", |rules| rules.insert(1, value("{ enter = 'z' }")));
    list(&mut inline, "states.a.rules", |rules| _ = rules.pop());
    assert_eq!(
        inline.text(),
        "[states.a]\nrules = [\n  { enter = 'y' }, # second\n  { enter = \"z\" },\n]\n"
    );

    let [one, two] = [
        "# One\n[[states.a.rules]]\nenter = 'x'\n[states.a.rules.if]\nhears = true\n",
        "[[states.a.rules]] # Two\nenter = 'y'\n",
    ];
    let mut tables = document(&format!("{one}\n{two}"));
    list(&mut tables, "states.a.rules", |rules| rules.swap(0, 1));
    assert_eq!(tables.text(), format!("{two}\n{one}"));
    list(&mut tables, "states.a.rules", |rules| rules[1] = value("{ enter = 'z' }"));
    assert_eq!(tables.text(), format!("{two}\n# One\n[[states.a.rules]]\nenter = \"z\"\n"));
}

#[test]
fn renaming_a_state_renames_its_references_and_nothing_else() {
    let text = "start = \"NAME\" # chase\n\n[shared]\nchase = [{ do = [\"chase\", { emit = \"chase\" }], interrupt = \"NAME\" }]\n\n\
        [states]\nNAME.first = \"chase\"\nNAME.initial = \"b\"\nb = { parent = \"NAME\" }\n\n\
        [[states.NAME.rules]]\nif = { role = \"chase\" }\nchoose = [{ enter = \"NAME\" }]\n";
    let mut it = document(&text.replace("NAME", "chase"));
    it.rename("state", "chase", "hunt").unwrap();
    assert_eq!(it.text(), text.replace("NAME", "hunt"));
    assert!(it.rename("state", "hunt", "b").unwrap_err().contains("already"));
    it.rename("state", "hunt", "é.1").unwrap();
    assert!(it.text().contains("[[states.\"é.1\".rules]]"));
}

#[test]
fn an_edit_of_what_is_inherited_writes_only_the_difference() {
    let mut it = document("version = 1\nextends = \"guard\"\n");
    assert!(it.is_inherited(&path("sight.range")));
    set(&mut it, "sight.range", "10");
    it.edit(|file| file.get_mut("sight").unwrap().table_mut().unwrap().shift_remove("peripheral"))
        .unwrap();
    it.edit(|file| states::connect(file, &state("patrol"), "search")).unwrap();
    assert_eq!(
        it.text(),
        "version = 1\nextends = \"guard\"\n\n[sight]\nrange = 10\nperipheral = false\n\n[states.patrol]\nrules = [\"...\", { enter = \"search\" }]\n"
    );
    let inherited = ["sight.range", "sight.near", "states.patrol.rules.0", "states.patrol.rules.1"];
    assert_eq!(inherited.map(|dotted| it.is_inherited(&path(dotted))), [false, true, true, false]);

    // Changing an inherited rule makes the list the file's own.
    set(&mut it, "states.patrol.rules.0.enter", "'cover'");
    assert!(
        !it.text().contains("...")
            && it.behavior().unwrap().transitions().contains(&("patrol", "cover"))
    );

    let before = it.text().to_owned();
    let refusal =
        it.edit(|file| file.get_mut("sight").unwrap().table_mut().unwrap().shift_remove("near"));
    assert!(refusal.unwrap_err().contains("`near` is inherited") && it.text() == before);
    it.edit(|file| states::remove(file, &state("cover"))).unwrap();
    assert!(it.behavior().unwrap().states().all(|name| name != "cover"));
}

#[test]
fn a_finding_points_at_its_value_past_the_inherited_rules() {
    let it = document(
        "version = 1\nextends = 'guard'\nstates.search.rules = ['...', { enter = 'nowhere' }]\nsight.rnage = 3\n",
    );
    let paths = Vec::from_iter(it.findings().iter().map(|finding| finding.path.clone()));
    assert_eq!(paths, [path("sight.rnage"), path("states.search.rules.2.enter")]);
}

#[test]
fn a_gesture_is_undone_as_one_step() {
    let mut it = document("speed = 1\n");
    ["2", "3"].into_iter().for_each(|speed| set(&mut it, "speed", speed));
    it.end_gesture();
    set(&mut it, "speed", "4");
    it.undo();
    assert_eq!(it.text(), "speed = 3\n");
    it.undo();
    assert_eq!((it.text(), it.can_undo()), ("speed = 1\n", false));
    it.redo();
    assert_eq!(it.text(), "speed = 3\n");
}

#[test]
fn a_line_that_grows_too_long_is_broken_at_its_outermost_list() {
    let option = "{ weight = 3, steps = [\"wander\", { wait = [600, 1200] }] }";
    let mut it =
        document(&format!("sniff = [{{ choose = [{option}, {{ steps = [\"flee\"] }}] }}]\n"));
    list(&mut it, "sniff.0.choose.1.steps", |steps| steps.push(value("'stop'")));
    assert_eq!(
        it.text(),
        format!(
            "sniff = [{{ choose = [\n    {option},\n    {{ steps = [\"flee\", \"stop\"] }},\n] }}]\n"
        )
    );
}
