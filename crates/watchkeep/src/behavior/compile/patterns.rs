//! Compiles patterns to flat lists of steps. A pattern that another plays is copied into that one.

use super::actions::Written;
use super::names::Compiler;
use super::value::{Entry, Value};
use crate::behavior::pattern::{MAX_DEPTH, Pattern, Step};
use crate::behavior::units::TIME;
use crate::behavior::vocabulary::arguments::{RANDOM_OPTION, REPEAT};
use crate::names::Namespace;

/// In all of a file's patterns together, including the copies.
const MAX_STEPS: usize = 100_000;
const MAX_OPTIONS: usize = 1000;
/// The most memory that a step takes, with its path and its action's name.
const STEP_BYTES: usize = 640;

struct Flattener<'c, 'a> {
    compiler: &'c mut Compiler,
    /// The name and the steps of each pattern.
    file: &'c [Entry<'a>],
    steps: Vec<Step>,
    paths: Vec<Vec<u32>>,
    /// The path of the step that is being compiled.
    path: Vec<u32>,
    /// The pattern that is being compiled, and then those that it has led into.
    stack: Vec<usize>,
    /// How many more steps the file may have. `None` once it has too many.
    room: Option<usize>,
    is_played: Vec<bool>,
    /// Patterns with an error are copied only once, which bounds the time for a broken file.
    is_broken: Vec<bool>,
}

impl Compiler {
    pub fn patterns(&mut self, file: &[Entry<'_>]) -> Vec<Pattern> {
        let (steps, paths, path, stack) = Default::default();
        let (room, [is_played, is_broken]) =
            (Some(MAX_STEPS), [(); 2].map(|()| vec![false; file.len()]));
        let compiler = self;
        let mut it =
            Flattener { compiler, file, steps, paths, path, stack, room, is_played, is_broken };
        let mut patterns = Vec::new();
        for (index, &(name, steps)) in file.iter().enumerate() {
            it.stack = vec![index];
            let end = it.add_list(steps, 0, name);
            it.paths.push(vec![end]);
            let (steps, paths) = (std::mem::take(&mut it.steps), std::mem::take(&mut it.paths));
            patterns.push(Pattern { steps, paths, offset: name.offset, is_part: false });
        }
        patterns.iter_mut().zip(it.is_played).for_each(|(it, is_played)| it.is_part = is_played);
        patterns
    }
}

impl Flattener<'_, '_> {
    /// Returns the length of the list. `owner` is where an error about its depth points.
    fn add_list(&mut self, list: Value<'_>, depth: usize, owner: Value<'_>) -> u32 {
        let items = if self.room.is_some() { list.inheritable_list() } else { Vec::new() };
        self.take_room(1 + items.len());
        if depth > MAX_DEPTH {
            let what = "repeats, choices and patterns";
            owner.error::<()>(format!("{what} may lie at most {MAX_DEPTH} deep in each other"));
            return 0;
        }
        for (&item, index) in items.iter().zip(0..) {
            self.path.push(index);
            Written::read(item).and_then(|step| self.add_step(step, depth));
            self.path.pop();
        }
        items.len() as u32
    }

    fn add_step(&mut self, step: Written<'_>, depth: usize) -> Option<()> {
        match step.key {
            "wait" if step.value.raw()?.as_str() == Some("task") => {
                self.push(Step::WaitForTask(step.value.offset), &[]);
            }
            "wait" => _ = self.push(Step::Wait(step.value.range(TIME)?, step.value.offset), &[]),
            "repeat" => self.add_repeat(step.value, depth),
            "choose" => self.add_choice(step.value, depth),
            "play" => {
                let index = usize::from(self.compiler.find(Namespace::Pattern, step.value)?);
                self.is_played[index] = true;
                if self.stack.contains(&index) {
                    let name = step.value.text()?;
                    return step.value.error(format!("\"{name}\" would play itself; use `repeat`"));
                }
                (!self.is_broken[index]).then_some(())?;
                let errors = step.value.errors.count();
                self.stack.push(index);
                self.add_list(self.file[index].1, depth + 1, step.value);
                self.stack.pop();
                self.is_broken[index] = step.value.errors.count() > errors;
            }
            _ => {
                let actions = self.room.and_then(|_| self.compiler.action(step))?;
                self.take_room(actions.len().saturating_sub(1));
                actions
                    .into_iter()
                    .zip(0..)
                    .for_each(|(it, index)| _ = self.push(Step::Do(it), &[index]));
            }
        }
        Some(())
    }

    fn add_repeat(&mut self, table: Value<'_>, depth: usize) {
        let [times, steps] = table.fields_or_list(2, &REPEAT);
        let begin = times.range(times.unit()).map(|times| (times, self.push(Step::Jump(0), &[])));
        let (first, errors) = (self.steps.len() as u32, table.errors.count());
        let end = self.add_list(steps, depth + 1, table);
        if let Some((times, begin)) = begin {
            let depth = depth as u8;
            let end = self.push(Step::EndRepeat { depth, first }, &[end]) + 1;
            self.steps[begin as usize] = Step::BeginRepeat { depth, times, end };
        } else if times.is_absent() && table.errors.count() == errors {
            let takes_time = |step: &Step| {
                matches!(step, Step::Wait(time, _) if time.high > 0)
                    || matches!(step, Step::WaitForTask(_))
            };
            let waits = self.steps[first as usize..].iter().any(takes_time);
            table.check(
                waits || self.is_broken.contains(&true),
                "a repeat without `times` needs a `wait` in it",
            );
            self.push(Step::Jump(first), &[end]);
        }
    }

    fn add_choice(&mut self, list: Value<'_>, depth: usize) {
        let options = list.list();
        if !list.check(
            options.len() <= MAX_OPTIONS,
            &format!("a choice has at most {MAX_OPTIONS} options"),
        ) {
            return;
        }
        let (choice, mut starts, mut exits) =
            (self.push(Step::Jump(0), &[]), Vec::new(), Vec::new());
        for (option, index) in options.into_iter().zip(0..) {
            let [weight, steps] = option.fields_or_list(2, &RANDOM_OPTION);
            starts.push((weight.fixed_or_default(), self.steps.len() as u32));
            self.path.push(index);
            let end = self.add_list(steps, depth + 1, list);
            exits.push(self.push(Step::Jump(0), &[end]));
            self.path.pop();
        }
        starts.retain(|&(weight, _)| weight > 0);
        let is_list = list.raw().is_some_and(|it| it.is_array());
        list.check(
            !is_list || !starts.is_empty(),
            "a choice needs an option whose weight is above 0",
        );
        let end = self.steps.len() as u32;
        exits.into_iter().for_each(|exit| self.steps[exit as usize] = Step::Jump(end));
        self.steps[choice as usize] = Step::Choose(starts);
    }

    /// Returns the step's index. Its path is the current one, followed by `suffix`.
    fn push(&mut self, step: Step, suffix: &[u32]) -> u32 {
        self.steps.push(step);
        self.paths.push([&self.path, suffix].concat());
        self.steps.len() as u32 - 1
    }

    fn take_room(&mut self, steps: usize) {
        let (name, _) = self.file[self.stack[0]];
        let has_memory = self.compiler.count_copy(steps.min(MAX_STEPS) * STEP_BYTES, name);
        let counting = "counting one that another plays each time";
        let too_many = || {
            name.error(format!("the patterns have at most {MAX_STEPS} steps in all, {counting}"))
        };
        self.room =
            has_memory.and(self.room).and_then(|room| room.checked_sub(steps).or_else(too_many));
    }
}
