//! Uses the behaviour editor as a person with only a mouse does. It prints each gesture in the
//! words of `xdotool`, which shows how far a failed test came.

use eframe::egui::{
    Event, MouseWheelSource, MouseWheelUnit, Popup, Pos2, Rect, Role, TouchPhase, pos2, vec2,
};
use egui_kittest::kittest::{NodeT, Queryable};

use super::{LEFT, NONE, Screen, Window};
use crate::authoring::{Document, OpenFile, Step, Value};
use crate::window::navigation::Go;

/// The part of the side panel that scrolls.
const FORMS: Rect = Rect::from_min_max(pos2(790.0, 275.0), pos2(1180.0, 712.0));
/// A corner of the chart that no state reaches.
pub const BACKGROUND: Pos2 = pos2(8.0, 660.0);

impl Window {
    /// The scene is paused.
    pub(super) fn editing(text: Option<&str>) -> Self {
        let mut window = Self::open_at(0.1, &[], |folder| {
            let path = folder.path().join("dog.toml");
            text.into_iter().for_each(|text| std::fs::write(&path, text).unwrap());
            Go::EditBehavior(Box::new(OpenFile::named(&path).unwrap()))
        });
        window.press("Pause");
        window
    }

    pub(super) fn document(&self) -> &Document {
        let Screen::Behavior(editor) = &self.app().screen else {
            panic!("on the {} screen", self.screen())
        };
        &editor.file().document
    }

    pub(super) fn value(&self, dotted: &str) -> Option<&Value> {
        let path = dotted.split('.').map(|step| step.parse().map_or(step.into(), Step::Index));
        self.document().values().at(&Vec::from_iter(path))
    }

    fn move_to(&mut self, point: Pos2) {
        println!("mousemove {} {}", point.x, point.y);
        self.harness.hover_at(point);
        self.harness.step();
    }

    fn hold(&mut self, pos: Pos2, pressed: bool) {
        println!("{} 1", if pressed { "mousedown" } else { "mouseup" });
        self.harness.event(Event::PointerButton { pos, button: LEFT, pressed, modifiers: NONE });
        self.harness.run_steps(if pressed { 1 } else { 3 });
    }

    /// The middle of a widget with that label, counted from the last. It is scrolled into view.
    #[track_caller]
    pub(super) fn find(&mut self, label: &str, from_last: usize) -> Pos2 {
        for _ in 0..60 {
            let widgets = self.harness.query_all_by_label(label);
            let widgets =
                Vec::from_iter(widgets.filter(|it| {
                    it.accesskit_node().role() != Role::Label || label.contains("  ")
                }));
            let Some(widget) = widgets.iter().rev().nth(from_last) else {
                panic!("no {label}:\n{}", self.document().text())
            };
            let center = widget.rect().center().round();
            let search = self.harness.query_all_by(|it| it.placeholder() == Some("Search")).next();
            let area = match search.map(|it| it.rect()) {
                Some(field) => Rect::from_min_size(field.left_bottom(), vec2(field.width(), 335.0)),
                None if Popup::is_any_open(&self.harness.ctx) || center.x < FORMS.left() => {
                    return center;
                }
                None if ["Pause", "Run", "State", "Settings", "Definitions", "Text"]
                    .contains(&label) =>
                {
                    return center;
                }
                None => FORMS,
            };
            if area.y_range().shrink(6.0).contains(center.y) {
                return center;
            }
            self.move_to((area.left_center() + vec2(8.0, 0.0)).round());
            // A click of `xdotool`'s wheel scrolls two lines of 40 points.
            let lines = 2.0 * ((area.center().y - center.y) / 80.0).trunc();
            println!("click --repeat {} {}", lines.abs() / 2.0, if lines > 0.0 { 4 } else { 5 });
            let (unit, phase) = (MouseWheelUnit::Line, TouchPhase::Move);
            self.harness.event(Event::MouseWheel {
                source: MouseWheelSource::Wheel,
                unit,
                delta: vec2(0.0, lines),
                phase,
                modifiers: NONE,
            });
            self.harness.run_steps(6);
        }
        panic!("{label} never came into view");
    }

    #[track_caller]
    pub(super) fn press(&mut self, label: &str) {
        self.press_from_last(label, 0);
    }

    #[track_caller]
    pub(super) fn press_all(&mut self, labels: &[&str]) {
        for label in labels {
            self.press(label);
        }
    }

    #[track_caller]
    pub(super) fn press_from_last(&mut self, label: &str, from_last: usize) {
        let point = self.find(label, from_last);
        self.move_to(point);
        self.hold(point, true);
        self.hold(point, false);
    }

    pub(super) fn pull(&mut self, from: Pos2, to: Pos2) {
        self.move_to(from);
        self.hold(from, true);
        self.move_to(from.lerp(to, 0.5).round());
        self.move_to(to);
        self.hold(to, false);
    }

    #[track_caller]
    pub(super) fn pull_onto(&mut self, label: &str, state: &str) {
        let (from, to) = (self.find(label, 0), self.find(&format!("The state {state}"), 0));
        self.pull(from, to);
    }

    /// Drags a slider or a number sideways until the value at that path is as wanted.
    #[track_caller]
    pub(super) fn dial(&mut self, label: &str, dotted: &str, wanted: f64) {
        let (mut point, mut stride, mut last_way) = (self.find(label, 0), 16.0_f32, 0.0);
        self.move_to(point);
        self.hold(point, true);
        for _ in 0..80 {
            let now = self.value(dotted).and_then(Value::number).unwrap_or_default();
            if now == wanted {
                return self.hold(point, false);
            }
            let way = if now < wanted { 1.0 } else { -1.0 };
            stride = if way == -last_way { (stride / 2.0).max(1.0) } else { stride };
            (point.x, last_way) = (point.x + way * stride, way);
            self.move_to(point);
        }
        panic!("{label} stopped at {:?}", self.value(dotted));
    }
}
