//! Checks a behaviour file and turns it into a [`Program`]. The file's keys and defaults are public.

mod actions;
mod conditions;
mod errors;
mod extends;
mod kinds;
mod names;
mod nets;
mod patterns;
mod positions;
mod rules;
mod states;
mod tables;
mod value;

pub(super) use extends::{INHERITED, ReadBase};
pub(super) use nets::{net_inputs, net_outputs};
pub(super) use rules::scored_conditions;

use super::program::{Program, Sharing};
use super::source::Source;
use super::vocabulary::settings::FILE;
use super::vocabulary::{CONDITIONS, condition};
use crate::checksum::Checksum;
use crate::error::Error;
use crate::names::{Id, NameId, Namespace};
use crate::sense::Senses;
use errors::Errors;
use names::Compiler;
use value::Value;

/// Returns the program, the texts that it came from, and a hash of their values.
pub(super) fn compile(text: &str, read: ReadBase<'_>) -> Result<(Program, Source, u64), Error> {
    let (source, errors) = (extends::read_source(text, read)?, Errors::default());
    let document = extends::merged(&source, &errors);
    errors.check(&source)?;
    let file = Value::new(&document, &errors);

    // A newer file is refused for its version, and not for keys that this release does not know.
    let entries = file.entries("");
    let version = entries.iter().find(|(key, _)| key.text() == Some("version")).map(|it| it.1);
    file.check(version.is_some(), "a behaviour file begins with `version = 1`");
    if let Some((value, number)) = version.and_then(|value| Some((value, value.whole()?))) {
        let reads = "this Watchkeep reads only version 1";
        value.check(number == 1, &format!("this file is version {number}, and {reads}"));
    }
    errors.check(&source)?;

    let program = Compiler::default().program(file);
    errors.check(&source)?;

    let mut sum = Checksum::default();
    let hashed = entries.into_iter().filter(|(key, _)| key.text() != Some("name"));
    hashed.flat_map(<[_; 2]>::from).for_each(|value| value.digest(&mut sum));
    drop(document);
    Ok((completed(program), source, sum.finish()))
}

/// Fills in what follows from the program as a whole.
fn completed(mut program: Program) -> Program {
    program.start = program.innermost(program.start);
    let measures_path = program
        .measured()
        .any(|entry| entry.key == const { CONDITIONS[condition("target_path")].key });
    program.targeting.measures_path = measures_path;
    // An agent that only chases has no use for a target that it has lost.
    if program.memory.is_none() && !program.asks_for_target() {
        program.targeting.lifetime_micros = Some(program.targeting.patience_micros);
    }
    program.parts = [false, true].map(|has_grid| program.find_parts(has_grid));
    program
}

impl Compiler {
    /// If the file has errors, the result is incomplete and must not be used.
    fn program(mut self, file: Value<'_>) -> Program {
        #[rustfmt::skip]
        let [
            _, name, start, places, optional_places, timers, signals, speed, turn_speed, on_birth,
            sight, hearing, memory, suspicion, body, squad, flock, patterns, nets, shared, states,
            _, squad_signals, world_signals, kinds, target, links, positions, tokens,
        ] = file.fields(&FILE);
        self.has_flock = !flock.is_absent();
        self.declare_list(Namespace::Place, places, actions::reserved_place);
        let required_places = self.names.of(Namespace::Place).len();
        self.declare_list(Namespace::Place, optional_places, actions::reserved_place);
        self.declare_list(Namespace::Timer, timers, |_| None);
        let signals = [
            (signals, Sharing::Own),
            (squad_signals, Sharing::Squad),
            (world_signals, Sharing::World),
        ]
        .map(|(list, sharing)| self.declare_signals(list, sharing));
        squad_signals.check(
            squad_signals.is_absent() || !squad.is_absent(),
            "`squad_signals` needs a [squad] table",
        );
        let patterns = self.declare_keys(Namespace::Pattern, patterns);
        let nets = self.declare_keys(Namespace::Net, nets);
        let positions = self.declare_keys(Namespace::Position, positions);
        let tokens = self.declare_keys(Namespace::Token, tokens);
        let shared = self.declare_keys(Namespace::SharedRules, shared);
        let states = self.declare_keys(Namespace::State, states);
        let suspicion = self.suspicion(suspicion);
        self.kind_tables(kinds, suspicion.is_some());

        let (speed, usual_speed) =
            (speed.unsigned_or_default(), speed.left_out().unsigned_or_default());
        let memory = memory.given().map(|table| tables::memory(table, &self.kinds));
        let shared = Vec::from_iter(shared.into_iter().map(|(_, rules)| self.rules(rules)));
        Program {
            name: names::name_with(name, &[' ']),
            senses: Senses {
                sight: sight.given().map(tables::sight),
                hearing: hearing.given().map(tables::hearing),
            },
            memory,
            suspicion,
            has_target_table: target.is_given(),
            targeting: tables::targeting(target, memory),
            body: body.given().map(tables::body),
            squad: squad.given().map(|squad| self.squad(squad)),
            flock: flock.given().map(tables::flock),
            links: links.given().map(tables::link_kinds),
            turn_speed: turn_speed.unsigned_or_default(),
            speed_when_sent: if speed == 0 { usual_speed } else { speed },
            required_places,
            place_ids: self.names.of(Namespace::Place).iter().map(|it| NameId::of(it)).collect(),
            signals: signals.concat(),
            states: self.states(&states, speed, &shared),
            shared,
            patterns: self.patterns(&patterns),
            nets: self.nets(&nets),
            positions: positions.into_iter().map(positions::position).collect(),
            token_limits: tokens.into_iter().map(|(_, limit)| tables::token_limit(limit)).collect(),
            start: Id(self.find(Namespace::State, start).unwrap_or(0)),
            on_birth: self.actions(on_birth),
            parts: Default::default(),
            kinds: self.kinds,
            tasks: self.tasks,
            choices: self.choices,
            mentions: self.mentions,
            names: self.names,
            copied_bytes: self.copied_bytes,
        }
    }
}
