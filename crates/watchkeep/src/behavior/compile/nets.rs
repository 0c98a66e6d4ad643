//! Compiles a net's inputs, outputs, layers and weights.

use super::errors::nearest;
use super::names::{Compiler, name};
use super::value::{Entry, Value};
use crate::behavior::net::{Net, NetInput, Port};
use crate::behavior::program::Action;
use crate::behavior::units::{
    BEARING, COORDINATE, LENGTH, NET_WEIGHT, NEURONS, SIGNAL, TURN, Unit, VELOCITY,
};
use crate::behavior::vocabulary::settings::{NET, NET_INPUT};
use crate::behavior::vocabulary::{ActionEntry, action, condition};
use crate::names::Namespace;

const MAX_WIDTH: usize = NEURONS.max as usize;
const MAX_HIDDEN_LAYERS: usize = 4;
/// In all of a file's nets together. This many still fit in a file when they are written out.
const MAX_WEIGHTS: usize = 50_000;

/// A port's name, its role, the unit of its range, and its default range.
type PortKind<T> = (&'static str, T, Unit, Option<[f64; 2]>);

const fn measured(key: &'static str, unit: Unit, range: Option<[f64; 2]>) -> PortKind<NetInput> {
    (key, NetInput::Condition(condition(key), 0), unit, range)
}

/// No signal may have one of these names, so a new one would refuse some released files.
static INPUTS: [PortKind<NetInput>; 13] = [
    measured("distance", LENGTH, None),
    measured("dx", COORDINATE, None),
    measured("dy", COORDINATE, None),
    measured("x_gap", LENGTH, None),
    measured("y_gap", LENGTH, None),
    measured("vx", VELOCITY, None),
    measured("vy", VELOCITY, None),
    measured("x", COORDINATE, None),
    measured("y", COORDINATE, None),
    measured("sees", SIGNAL, Some([0.0, 1.0])),
    measured("hears", SIGNAL, Some([0.0, 1.0])),
    ("suspicion", NetInput::Suspicion, SIGNAL, Some([0.0, 100.0])),
    ("chance", NetInput::Chance, SIGNAL, Some([-1.0, 1.0])),
];

static OUTPUTS: [PortKind<&ActionEntry>; 4] = [
    ("vx", action("vx"), VELOCITY, None),
    ("vy", action("vy"), VELOCITY, None),
    ("turn", action("turn"), TURN, None),
    ("heading", action("heading"), BEARING, None),
];

pub(in crate::behavior) fn net_inputs() -> impl Iterator<Item = &'static str> {
    INPUTS.iter().map(|it| it.0)
}

pub(in crate::behavior) fn net_outputs() -> impl Iterator<Item = &'static str> {
    OUTPUTS.iter().map(|it| it.0)
}

pub(super) fn reserved_signal(signal: &str) -> Option<String> {
    net_inputs()
        .chain(net_outputs())
        .any(|port| port == signal)
        .then(|| format!("\"{signal}\" has a meaning; choose another name"))
}

impl Compiler {
    pub fn nets(&self, entries: &[Entry<'_>]) -> Vec<Net> {
        let mut room = MAX_WEIGHTS;
        entries.iter().filter_map(|&(name, table)| self.net(name, table, &mut room)).collect()
    }

    fn net(&self, name: Value<'_>, table: Value<'_>, room: &mut usize) -> Option<Net> {
        let [inputs, hidden, outputs, weights] = table.fields_or_list(4, &NET);
        let read = |id| NetInput::Condition(const { condition("signal") }, id);
        let write = |id| Action { id, ..Action::new(const { action("set_signal") }) };
        let inputs = self.ports("input", inputs, &INPUTS, read);
        let kinds =
            OUTPUTS.map(|(name, entry, unit, range)| (name, Action::new(entry), unit, range));
        let outputs = self.ports("output", outputs, &kinds, write);
        let limits = format!(
            "a net has up to {MAX_HIDDEN_LAYERS} hidden layers, of 1 to {MAX_WIDTH} neurons"
        );
        let layer = |(index, value): (usize, Value<'_>)| {
            let size = value.whole()?;
            let fits = index < MAX_HIDDEN_LAYERS && (1..=MAX_WIDTH as i64).contains(&size);
            value.check(fits, &limits).then_some(size as u16)
        };
        let layers: Option<Vec<_>> = hidden.list().into_iter().enumerate().map(layer).collect();
        let (offset, weights_span, rows) = (name.offset, weights.span(), weights.list());

        let (inputs, outputs, mut layers) = (inputs?, outputs?, layers?);
        layers.push(outputs.len() as u16);
        let mut net = Net { inputs, outputs, layers, weights: Vec::new(), offset, weights_span };
        let lengths = Vec::from_iter(net.row_lengths());
        let count = lengths.iter().sum();
        let too_many = || name.error(format!("a file's nets have at most {MAX_WEIGHTS} weights"));
        *room = room.checked_sub(count).or_else(too_many)?;
        if !rows.is_empty() && rows.len() != lengths.len() {
            let (given, needed) = (rows.len(), lengths.len());
            let rule = "one for each hidden neuron and output; with [] every weight is 0";
            return weights
                .error(format!("there are {given} rows, but this net has {needed}, {rule}"));
        }
        for (row, needed) in rows.into_iter().zip(lengths) {
            let (numbers, rule) =
                (row.list(), "one for each value of the layer before, and a bias");
            if numbers.len() != needed && row.raw()?.is_array() {
                row.error::<()>(format!(
                    "this row has {} numbers, not {needed}: {rule}",
                    numbers.len()
                ));
            }
            net.weights.extend(numbers.iter().filter_map(|weight| weight.fixed(NET_WEIGHT)));
        }
        net.weights.resize(count, 0);
        Some(net)
    }

    fn ports<T: Clone>(
        &self,
        noun: &str,
        list: Value<'_>,
        kinds: &[PortKind<T>],
        of_signal: impl Fn(u16) -> T,
    ) -> Option<Vec<Port<T>>> {
        let port = |table: Value<'_>| {
            // An output has the same keys. Its missing `range` gets an error of its own below.
            let [key, range] = table.fields_or_list(2, &NET_INPUT);
            let name = name(key)?;
            let signal = self
                .names
                .find(Namespace::Signal, &name)
                .map(|id| ("", of_signal(id), SIGNAL, None));
            let Some((_, role, unit, default)) =
                kinds.iter().find(|it| it.0 == &*name).cloned().or(signal)
            else {
                (!key.errors.is_full()).then_some(())?;
                let signals = self.names.of(Namespace::Signal).iter().map(|it| &**it);
                let known = Vec::from_iter(kinds.iter().map(|it| it.0).chain(signals));
                let advice = match nearest(&name, known.iter().copied()) {
                    Some(meant) => format!("did you mean \"{meant}\"?"),
                    None => format!("use {}, or add it to `signals`", known.join(", ")),
                };
                return key.error(format!("there is no {noun} \"{name}\"; {advice}"));
            };
            let ends = match default {
                _ if !range.is_absent() => {
                    range.list().iter().map(|end| end.fixed(unit)).collect::<Option<_>>()?
                }
                Some(ends) => ends.map(|end| unit.to_fixed(end)).to_vec(),
                None => {
                    return key.error(format!(
                        "the {noun} \"{name}\" needs a `range`, such as [-10, 10]"
                    ));
                }
            };
            match ends[..] {
                [low, high, ..] if low < high => Some(Port { name, role, low, high }),
                _ if !range.raw()?.is_array() => None,
                _ => range.error("a range is two different numbers, the lower first"),
            }
        };
        let ports = Vec::from_iter(list.list().into_iter().map(port));
        list.raw()?.as_array()?;
        let has_width = (1..=MAX_WIDTH).contains(&ports.len());
        list.check(has_width, &format!("a net has 1 to {MAX_WIDTH} {noun}s")).then_some(())?;
        ports.into_iter().collect()
    }
}
