//! The edits that the chart makes to a behaviour's values.

use super::{Graph, Owner, Path, Schema, Step, Table, Value};

fn state_mut<'f>(file: &'f mut Value, name: &str) -> Option<&'f mut Table> {
    file.get_mut("states")?.get_mut(name)?.table_mut()
}

/// The schema of one state's table.
pub fn schema() -> &'static Schema {
    let states = Schema::root().property("states");
    states.and_then(|it| it.property("")).expect("the tests read the schema")
}

/// The first state also becomes the start.
pub fn add(file: &mut Value, name: &str, parent: Option<&str>) {
    let Some(top) = file.table_mut() else { return };
    if !top.contains_key("start") {
        Schema::root().set(top, "start", name.into());
    }
    if let Some(states) = top.entry("states".into()).or_default().table_mut() {
        states.entry(name.into()).or_default();
    }
    nest(file, name, parent);
}

/// Also removes the rules that enter it. The states in it move out to its parent.
pub fn remove(file: &mut Value, owner: &Owner) {
    let (graph, name) = (Graph::of(file), owner.name());
    let Some(node) = graph.find(owner) else { return };
    let parent = graph.nodes[node].parent.map(|parent| graph.nodes[parent].owner.name());
    for child in graph.children(Some(node)) {
        nest(file, graph.nodes[child].owner.name(), parent);
    }
    // The later ones go first, so that the paths of the others stay right.
    let arrows = graph.arrows.iter().filter(|arrow| arrow.to == node);
    for target in arrows.flat_map(|arrow| arrow.targets.iter().rev()) {
        remove_item(file, &target[..target.len() - 1]);
    }
    let key = if matches!(owner, Owner::State(_)) { "initial" } else { "first" };
    let states = file.get_mut("states").and_then(Value::table_mut).into_iter().flatten();
    for state in states.filter_map(|(_, state)| state.table_mut()) {
        state.retain(|its, value| its != key || value.text() != Some(name));
    }
    if let Some(table) = file.at_mut(&owner.path()[..1]).and_then(Value::table_mut) {
        table.shift_remove(name);
    }
    let other = Graph::of(file).nodes.into_iter().find(|it| matches!(it.owner, Owner::State(_)));
    if key == "initial"
        && file.text_of("start") == Some(name)
        && let Some(top) = file.table_mut()
    {
        match other {
            Some(other) => top.insert("start".into(), other.owner.name().into()),
            None => top.shift_remove("start"),
        };
    }
}

/// Removes a rule, or an option of a choice. A choice goes with its last option.
pub fn remove_item(file: &mut Value, path: &[Step]) {
    let [list @ .., Step::Index(index)] = path else { return };
    let Some(items) = file.at_mut(list).and_then(Value::list_mut).filter(|it| *index < it.len())
    else {
        return;
    };
    items.remove(*index);
    if items.is_empty()
        && let [rule @ .., Step::Key(_)] = list
    {
        remove_item(file, rule);
    }
}

/// With no parent it moves to the top level. A state cannot go inside itself.
pub fn nest(file: &mut Value, name: &str, parent: Option<&str>) {
    let graph = Graph::of(file);
    let find = |name: &str| graph.find(&Owner::State(name.into()));
    let (Some(node), new) = (find(name), parent.and_then(find)) else { return };
    let old = graph.nodes[node].parent;
    if old == new || new.is_some_and(|new| graph.chain(new).any(|it| it == node)) {
        return;
    }
    if let Some(old) = old.and_then(|old| state_mut(file, graph.nodes[old].owner.name())) {
        old.retain(|key, value| key != "initial" || value.text() != Some(name));
    }
    let Some(state) = state_mut(file, name) else { return };
    match parent {
        Some(parent) => state.shift_insert(0, "parent".into(), parent.into()),
        None => state.shift_remove("parent"),
    };
}

/// Makes it the start, or if it is nested the state that its parent begins in.
pub fn make_initial(file: &mut Value, name: &str) {
    let parent = file.at(&Owner::State(name.into()).path()).and_then(|it| it.text_of("parent"));
    match parent.map(String::from) {
        Some(parent) => {
            _ = state_mut(file, &parent).map(|it| it.insert("initial".into(), name.into()))
        }
        None => _ = file.table_mut().map(|top| Schema::root().set(top, "start", name.into())),
    }
}

/// Adds a last rule that enters the state, and gives its path.
pub fn connect(file: &mut Value, from: &Owner, to: &str) -> Option<Path> {
    if let Owner::State(name) = from
        && let Some(state) = state_mut(file, name).filter(|it| !it.contains_key("rules"))
    {
        state.insert("rules".into(), Value::List(Vec::new()));
    }
    let mut path = from.rules_path();
    let rules = file.at_mut(&path)?.list_mut()?;
    path.push(Step::Index(rules.len()));
    rules.push(Value::pair("enter", to.into()));
    Some(path)
}
