//! One search, which can be wound to any of its steps.

use watchkeep::{AStar, Cell, Direction, SearchStatus};
use watchkeep_levels::{Level, LevelFile};

use crate::source::{Opened, Origin};
use crate::words::counted;

const WORKED_EXAMPLE: &str = "Worked example\n....\nP.#G\n..#.\n....\n";

pub fn worked_example() -> Opened {
    let file = LevelFile::parse(WORKED_EXAMPLE.as_bytes()).expect("the tests load it");
    Opened::new(file.into_level(), Origin::Unsaved)
}

pub struct Lesson {
    pub name: String,
    pub level: Level,
    start: Cell,
    goal: Cell,
    search: AStar,
    total_steps: usize,
    /// What the latest step did to the neighbours of the cell that it closed.
    opened: Vec<Cell>,
    improved: Vec<Cell>,
    /// The open list, next to be closed first, and the path once it is found.
    open: Vec<Cell>,
    path: Vec<Cell>,
}

impl Lesson {
    /// From the level's start to its gem, or failing those between its first and last floor.
    pub fn new(opened: Opened) -> Self {
        let (name, level) = (opened.name(), opened.level);
        let (width, height) = (level.grid().width() as i32, level.grid().height() as i32);
        let cells = (0..width * height).map(|index| Cell::new(index % width, index / width));
        let mut floor = cells.filter(|&cell| !level.grid().is_wall(cell));
        let start = level.start().or_else(|| floor.next()).unwrap_or_default();
        let goal = level.gem().or_else(|| floor.next_back()).unwrap_or(start);
        let (opened, improved, open, path) = Default::default();
        let mut lesson = Self {
            name,
            level,
            start,
            goal,
            search: AStar::new(),
            total_steps: 0,
            opened,
            improved,
            open,
            path,
        };
        lesson.aim(start, goal);
        lesson
    }

    /// Begins again between two other cells. A start in a wall is ignored.
    pub fn aim(&mut self, start: Cell, goal: Cell) {
        if self.search.find(self.level.grid(), start, goal).is_ok() {
            (self.start, self.goal, self.total_steps) = (start, goal, self.search.closed().len());
            self.wind_to(0);
        }
    }

    /// Going back replays from the start: the search is quick and always the same.
    pub fn wind_to(&mut self, step: usize) {
        let (grid, step) = (self.level.grid(), step.min(self.total_steps));
        if step <= self.step() && self.search.begin(grid, self.start, self.goal).is_err() {
            return;
        }
        while self.search.closed().len() + 1 < step {
            self.search.step(grid);
        }
        (self.opened, self.improved) = Default::default();
        if let Some(next) = self.search.open().first().filter(|_| step > 0) {
            let before =
                Direction::ALL.map(|way| (next.step(way), self.search.node(next.step(way))));
            self.search.step(grid);
            for (cell, was) in
                before.into_iter().filter(|&(cell, was)| was != self.search.node(cell))
            {
                if was.is_none() { self.opened.push(cell) } else { self.improved.push(cell) }
            }
        }
        self.open = self.search.open();
        self.path = self.search.path().map_or_else(Vec::new, |path| path.cells);
    }

    pub fn step(&self) -> usize {
        self.search.closed().len()
    }

    pub fn total_steps(&self) -> usize {
        self.total_steps
    }

    pub fn ends(&self) -> (Cell, Cell) {
        (self.start, self.goal)
    }

    pub fn search(&self) -> &AStar {
        &self.search
    }

    pub fn open(&self) -> &[Cell] {
        &self.open
    }

    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// What the search knows about a cell, for those too small to show it.
    pub fn describe(&self, cell: Cell) -> String {
        let Some(node) = self.search.node(cell) else { return cell.to_string() };
        let state = if node.closed { "closed" } else { "open" };
        format!("{cell} is {state}: G {} + H {} = F {}", node.g, node.h, node.f())
    }

    /// The latest step, in words.
    pub fn story(&self) -> String {
        if self.total_steps == 0 {
            return "This level has no floor to search.".into();
        }
        let last =
            self.search.closed().last().and_then(|&cell| Some((cell, self.search.node(cell)?)));
        let Some((cell, node)) = last else {
            return format!("Only the start is open: {}.", self.start);
        };
        if self.search.status() == SearchStatus::Found {
            let steps = counted(self.path.len() - 1, "step");
            return format!(
                "Closed {cell}, the goal. Its parents lead back to the start: {steps}, cost {}.",
                node.g
            );
        }
        let list =
            |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(", ");
        let mut story = format!(
            "Closed {cell}, which had the least F.\nF = {} + {} = {}.",
            node.g,
            node.h,
            node.f()
        );
        if !self.opened.is_empty() {
            story += &format!("\nOpened {}.", list(&self.opened));
        }
        if !self.improved.is_empty() {
            story += &format!("\nFound a cheaper way to {}.", list(&self.improved));
        }
        if self.search.status() == SearchStatus::Unreachable {
            story += "\nThe open list is empty, so there is no path.";
        } else if self.opened.is_empty() && self.improved.is_empty() {
            story += "\nIt has no new neighbours.";
        }
        story
    }
}
