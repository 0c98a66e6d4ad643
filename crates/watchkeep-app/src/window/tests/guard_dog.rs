//! The tutorial's guard dog is built in the behaviour editor, with the mouse alone.

use super::Window;
use super::mouse::BACKGROUND;
use crate::authoring::Value;

const TUTORIAL: &str = include_str!("../../../../../docs/guide/creatures.md");

impl Window {
    fn connect(&mut self, from: &str, to: &str, conditions: &[&str]) {
        let (handle, is_new) = (
            format!("Drag a transition from the {from}"),
            self.value(&format!("states.{to}")).is_none(),
        );
        if is_new {
            let handle = self.find(&handle, 0);
            self.pull(handle, BACKGROUND);
            self.press(&format!("state: {to}"));
        } else {
            self.pull_onto(&handle, to);
        }
        conditions.iter().for_each(|condition| self.press_all(&["+ condition", condition]));
    }

    fn give_senses(&mut self) {
        self.press_all(&["Settings", "sight"]);
        self.dial("sight.range", "sight.range", 4.0);
        self.press("hearing");
        self.dial("hearing.range", "hearing.range", 12.0);
        self.press("memory");
        self.dial("memory.capacity", "memory.capacity", 1.0);
        self.press_all(&[
            "Add to drop",
            "drop: reached",
            "Add to drop",
            "drop: unreachable",
            "body",
        ]);
        self.dial("speed", "speed", 3.0);
    }

    fn teach_to_sniff(&mut self) {
        let (repeat, choose) =
            ("patterns.sniff.0.repeat", "patterns.sniff.0.repeat.steps.0.choose");
        self.press_all(&[
            "Definitions",
            "Add to patterns",
            "patterns: sniff",
            "Add to sniff",
            "repeat: with settings",
        ]);
        self.press_all(&["More for repeat", "times", "More for times", "times: a range"]);
        self.dial("times to", &format!("{repeat}.times.1"), 3.0);
        self.press_all(&["Add to steps", "choose: a list"]);
        for (action, wait) in [("do: wander", "wait: a range"), ("do: stop", "wait: a number")] {
            self.press_all(&["Add to choose", "More for choose", "weight"]);
            for step in [action, wait] {
                // The last such button is that of the repeat.
                self.press_from_last("Add to steps", 1);
                self.press(step);
            }
            if action == "do: wander" {
                self.dial("weight", &format!("{choose}.0.weight"), 3.0);
            }
        }
        self.dial("wait from", &format!("{choose}.0.steps.1.wait.0"), 600.0);
        self.dial("wait to", &format!("{choose}.0.steps.1.wait.1"), 1200.0);
        self.dial("wait", &format!("{choose}.1.steps.1.wait"), 800.0);
    }
}

#[test]
fn the_tutorials_dog_is_built_with_the_mouse_alone() {
    let mut window = Window::editing(None);
    window.press_all(&["The state idle", "Rename", "state: dozing"]);
    window.give_senses();
    window.teach_to_sniff();

    window.connect("state dozing", "investigate", &["has_lead: true"]);
    window.connect("state investigate", "search", &["has_lead: false"]);
    window.connect("state search", "investigate", &["has_lead: true"]);
    window.connect("state search", "dozing", &["playing: false"]);
    window.press_all(&["Add shared rules", "shared list: alert"]);
    window.connect("shared list alert", "chase", &["sees: anyone"]);
    assert!(window.shows("Warning on line"), "nothing leads to the chase yet");
    for (state, action) in
        [("dozing", "go_to: post"), ("investigate", "go_to: lead"), ("search", "play: sniff")]
    {
        window.press_all(&[
            &format!("The state {state}"),
            "Add to on_entry",
            action,
            "first is not set",
            "first: alert",
        ]);
    }

    window.connect("state chase", "search", &["sees: nobody", "has_lead: false"]);
    window.press_all(&["+ rule", "+ condition", "distance: below"]);
    window.dial("below", "states.chase.rules.1.if.distance.below", 1.5);
    window.press_all(&[
        "Add to do",
        "emit: raise_alarm",
        "Move rule 2 up",
        "Add to on_entry",
        "do: chase",
    ]);
    window.dial("states.chase.speed", "states.chase.speed", 4.0);
    window.press("Save Ctrl+S");

    let saved = std::fs::read_to_string(window.path("dog.toml")).unwrap();
    let tutorial = TUTORIAL.split("```toml").last().unwrap().split("```").next().unwrap();
    assert_eq!(Value::parse(&saved).unwrap(), Value::parse(tutorial).unwrap(), "{saved}");
    assert!(window.shows("The checker finds nothing wrong"));
}
