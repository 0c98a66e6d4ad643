//! What the editor's panels, board and bindings all work on.

use eframe::egui::PointerButton;
use watchkeep::World;
use watchkeep_games::editor::{LinkOptions, Tool};
use watchkeep_levels::{EditError, Problem, Tile};

use super::document::{Document, Message};
use super::judge::Judge;
use crate::source::Opened;
use crate::window::camera::Camera;
use crate::window::sight::SightLayer;

/// The numbers that the tools last had.
#[derive(Clone, Copy)]
pub struct Options {
    pub key: u8,
    pub lamp_radius: u8,
    pub pause_millis: u16,
    pub squad: u8,
    pub has_radio: bool,
    pub link: LinkOptions,
}

impl Default for Options {
    fn default() -> Self {
        let link = LinkOptions::default();
        Self { key: 1, lamp_radius: 4, pause_millis: 1600, squad: 1, has_radio: false, link }
    }
}

pub struct EditorState {
    pub document: Document,
    /// What a plain left click does.
    pub tool: Tool,
    pub cost: u8,
    pub options: Options,
    /// The floor's name as it stands in its field, while that has the focus.
    pub typed_name: Option<String>,
    pub camera: Camera,
    /// The button that is painting.
    pub pressed: Option<PointerButton>,
    /// With the revision of the level for which they hold.
    pub problems: Option<(u64, Vec<Problem>)>,
    /// Likewise: the sentries on their posts, to show what they see.
    pub preview: Option<(u64, Option<World>)>,
    pub sight: SightLayer,
    pub judge: Judge,
    /// The answer to the last thing that was tried.
    pub notice: Message,
    /// What the reader of the level's file left out or had to guess.
    pub warnings: Vec<String>,
}

impl EditorState {
    pub fn new(Opened { level, origin, warnings, .. }: Opened) -> Self {
        Self {
            document: Document::new(level, origin),
            warnings,
            tool: Tool::Toggle(Tile::Wall),
            cost: 3,
            options: Options::default(),
            typed_name: None,
            camera: Camera::default(),
            pressed: None,
            problems: None,
            preview: None,
            sight: SightLayer::default(),
            judge: Judge::default(),
            notice: Ok(String::new()),
        }
    }

    pub fn choose_tool(&mut self, tool: Tool, advice: &str) {
        (self.tool, self.notice) = (tool, Ok(format!("{advice}.")));
    }

    pub fn end_stroke(&mut self) {
        self.pressed = None;
        self.document.editor.release();
    }

    pub fn report(&mut self, result: Result<(), EditError>) {
        self.notice = result.map(|()| String::new()).map_err(|error| format!("Not done: {error}."));
    }

    /// Gives the news, unless what was last tried was refused.
    pub fn tell(&mut self, news: String) {
        if self.notice.is_ok() {
            self.notice = Ok(news);
        }
    }

    pub fn problems(&mut self) -> &[Problem] {
        let editor = &self.document.editor;
        self.problems.take_if(|(revision, _)| *revision != editor.revision());
        &self.problems.get_or_insert_with(|| (editor.revision(), editor.level().problems())).1
    }
}
