//! Checks patterns and flattens them into steps. One that another plays is copied into it.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::Spanned;

use super::actions::compile_actions;
use super::names::Names;
use super::numbers::{LAPS, ODDS, TIME};
use crate::behavior::fault::{Fault, fault};
use crate::behavior::pattern::{MAX_DEPTH, Pattern, Step};
use crate::behavior::v1::{self, Name};

/// In all of a file's patterns, with the copies.
const MAX_STEPS: usize = 100_000;
const MAX_OPTIONS: usize = 1000;

type File = BTreeMap<Name, Vec<v1::Action>>;

struct Flattener<'f> {
    file: &'f File,
    names: &'f Names,
    steps: Vec<Step>,
    /// The pattern that is being flattened, and those that it has led into.
    inside: Vec<&'f Name>,
    room: usize,
    is_played: &'f mut [bool],
}

pub(super) fn compile_patterns(file: &File, names: &Names) -> Result<Vec<Pattern>, Fault> {
    let (mut patterns, mut room, mut played) = (Vec::new(), MAX_STEPS, vec![false; file.len()]);
    for ((key, steps), name) in file.iter().zip(&names.patterns) {
        let (inside, is_played) = (vec![key], &mut played[..]);
        let mut flattener = Flattener { file, names, steps: Vec::new(), inside, room, is_played };
        flattener.add(steps, 0, key.span())?;
        room = flattener.room;
        let (name, steps, offset) = (name.clone(), flattener.steps, key.span().start);
        patterns.push(Pattern { name, steps, offset, is_part: false });
    }
    patterns.iter_mut().zip(played).for_each(|(pattern, is_part)| pattern.is_part = is_part);
    Ok(patterns)
}

impl<'f> Flattener<'f> {
    fn add(
        &mut self,
        steps: &'f [v1::Action],
        depth: usize,
        at: Range<usize>,
    ) -> Result<(), Fault> {
        if depth > MAX_DEPTH {
            let what = "repeats, choices and patterns";
            return fault(at, format!("{what} may lie at most {MAX_DEPTH} deep in each other"));
        }
        self.take_room(1 + steps.len())?;
        for step in steps {
            match step {
                v1::Action::Wait(time) => {
                    self.steps.push(Step::Wait(TIME.draw(time)?, time.span().start))
                }
                v1::Action::Repeat(repeat) => self.repeat(repeat, depth)?,
                v1::Action::Choose(options) => self.choose(options, depth)?,
                v1::Action::Play(name) => self.play(name, depth)?,
                action => {
                    let actions = compile_actions(std::slice::from_ref(action), self.names)?;
                    self.take_room(actions.len().saturating_sub(1))?;
                    self.steps.extend(actions.into_iter().map(Step::Do));
                }
            }
        }
        Ok(())
    }

    fn repeat(&mut self, repeat: &'f Spanned<v1::Repeat>, depth: usize) -> Result<(), Fault> {
        let v1::Repeat { times, steps } = repeat.get_ref();
        let Some(times) = times else {
            let first = self.next();
            self.add(steps, depth + 1, repeat.span())?;
            let takes_time = |step: &Step| matches!(step, Step::Wait(time, _) if time.high > 0);
            if !self.steps[first as usize..].iter().any(takes_time) {
                return fault(repeat.span(), "a repeat without `times` needs a `wait` in it");
            }
            self.steps.push(Step::Jump(first));
            return Ok(());
        };
        let (laps, begin) = (LAPS.draw(times)?, self.leave_a_gap());
        self.add(steps, depth + 1, repeat.span())?;
        let depth = depth as u8;
        self.steps.push(Step::Again { depth, first: begin + 1 });
        self.steps[begin as usize] = Step::Begin { depth, laps, end: self.next() };
        Ok(())
    }

    fn choose(&mut self, options: &'f Spanned<Vec<v1::Choice>>, depth: usize) -> Result<(), Fault> {
        if options.get_ref().len() > MAX_OPTIONS {
            return fault(options.span(), format!("a choice has at most {MAX_OPTIONS} options"));
        }
        let (choice, mut leads, mut exits) = (self.leave_a_gap(), Vec::new(), Vec::new());
        for v1::Choice { weight, steps } in options.get_ref() {
            leads.push((ODDS.or(weight, 1.0)? as i32, self.next()));
            self.add(steps, depth + 1, options.span())?;
            exits.push(self.leave_a_gap());
        }
        leads.retain(|&(weight, _)| weight > 0);
        if leads.is_empty() {
            return fault(options.span(), "a choice needs an option whose weight is above 0");
        }
        let end = self.next();
        exits.into_iter().for_each(|exit| self.steps[exit as usize] = Step::Jump(end));
        self.steps[choice as usize] = Step::Choose(leads);
        Ok(())
    }

    fn play(&mut self, name: &'f Name, depth: usize) -> Result<(), Fault> {
        self.is_played[usize::from(self.names.pattern(name)?)] = true;
        if self.inside.contains(&name) {
            return fault(name.span(), format!("\"{name}\" would play itself; use `repeat`"));
        }
        self.inside.push(name);
        self.add(&self.file[name], depth + 1, name.span())?;
        self.inside.pop();
        Ok(())
    }

    fn take_room(&mut self, steps: usize) -> Result<(), Fault> {
        let Some(room) = self.room.checked_sub(steps) else {
            let counting = "counting one that another plays each time";
            let message = format!("the patterns have at most {MAX_STEPS} steps in all, {counting}");
            return fault(self.inside[0].span(), message);
        };
        self.room = room;
        Ok(())
    }

    fn next(&self) -> u32 {
        self.steps.len() as u32
    }

    /// For a step that leads to somewhere not yet known.
    fn leave_a_gap(&mut self) -> u32 {
        self.steps.push(Step::Jump(0));
        self.next() - 1
    }
}
