//! Checks a net's inputs, outputs, shape and weights.

use std::sync::Arc;

use toml::Spanned;

use super::names::{Names, plain_name};
use super::numbers::{BEARING, COORDINATE, LENGTH, SIGNAL, TURN, Unit, VELOCITY, WEIGHT};
use crate::behavior::fault::{Fault, fault, nearest};
use crate::behavior::net::{Muscle, Net, Port, Sensor};
use crate::behavior::program::{Fact, Quantity};
use crate::behavior::v1::{self, Name};

const MAX_WIDTH: usize = 64;
const MAX_HIDDEN_LAYERS: usize = 4;
/// In all of a file's nets. Written out, so many still fit a file.
const MAX_WEIGHTS: usize = 50_000;

/// With the unit of its range, and the range that goes without saying.
type Meaning<T> = (&'static str, T, Unit, Option<[f64; 2]>);

const SENSORS: [Meaning<Sensor>; 13] = [
    ("distance", Sensor::Quantity(Quantity::Distance), LENGTH, None),
    ("dx", Sensor::Quantity(Quantity::Dx), COORDINATE, None),
    ("dy", Sensor::Quantity(Quantity::Dy), COORDINATE, None),
    ("x_gap", Sensor::Quantity(Quantity::XGap), LENGTH, None),
    ("y_gap", Sensor::Quantity(Quantity::YGap), LENGTH, None),
    ("vx", Sensor::Quantity(Quantity::Vx), VELOCITY, None),
    ("vy", Sensor::Quantity(Quantity::Vy), VELOCITY, None),
    ("x", Sensor::Quantity(Quantity::X), COORDINATE, None),
    ("y", Sensor::Quantity(Quantity::Y), COORDINATE, None),
    ("sees", Sensor::Fact(Fact::SeesAnyone), SIGNAL, Some([0.0, 1.0])),
    ("hears", Sensor::Fact(Fact::Hears), SIGNAL, Some([0.0, 1.0])),
    ("suspicion", Sensor::Suspicion, SIGNAL, Some([0.0, 100.0])),
    ("chance", Sensor::Chance, SIGNAL, Some([-1.0, 1.0])),
];

const MUSCLES: [Meaning<Muscle>; 4] = [
    ("vx", Muscle::Vx, VELOCITY, None),
    ("vy", Muscle::Vy, VELOCITY, None),
    ("turn", Muscle::Turn, TURN, None),
    ("heading", Muscle::Heading, BEARING, None),
];

/// Whether a signal of that name would be mistaken for one of these.
pub(super) fn is_reserved(name: &str) -> bool {
    SENSORS.iter().map(|it| it.0).chain(MUSCLES.iter().map(|it| it.0)).any(|known| known == name)
}

pub(super) fn compile_nets<'f>(
    file: impl IntoIterator<Item = (&'f Name, &'f v1::Net)>,
    names: &Names,
) -> Result<Vec<Net>, Fault> {
    let mut room = MAX_WEIGHTS;
    file.into_iter().map(|(name, net)| compile_net(name, net, names, &mut room)).collect()
}

fn compile_net(name: &Name, file: &v1::Net, names: &Names, room: &mut usize) -> Result<Net, Fault> {
    let v1::Net { inputs, hidden, outputs, weights } = file;
    let as_input = |signal| Sensor::Quantity(Quantity::Signal(signal));
    let inputs = ports("input", inputs, &SENSORS, &names.signals, as_input)?;
    let outputs = ports("output", outputs, &MUSCLES, &names.signals, Muscle::Signal)?;
    let mut layers = Vec::new();
    for size in hidden {
        if layers.len() == MAX_HIDDEN_LAYERS || !(1..=MAX_WIDTH as i64).contains(size.get_ref()) {
            let most = format!("{MAX_HIDDEN_LAYERS} hidden layers, of 1 to {MAX_WIDTH} neurons");
            return fault(size.span(), format!("a net has up to {most}"));
        }
        layers.push(*size.get_ref() as u16);
    }
    layers.push(outputs.len() as u16);
    let (offset, weights_span) = (name.span().start, weights.span());
    let mut net = Net {
        name: plain_name(name)?,
        inputs,
        outputs,
        layers,
        weights: Vec::new(),
        offset,
        weights_span,
    };
    let lengths: Vec<_> = net.row_lengths().collect();
    let Some(left) = room.checked_sub(lengths.iter().sum()) else {
        return fault(name.span(), format!("a file's nets have at most {MAX_WEIGHTS} weights"));
    };
    (*room, net.weights) = (left, rows(weights, &lengths)?);
    Ok(net)
}

fn rows(rows: &Spanned<Vec<v1::Row>>, lengths: &[usize]) -> Result<Vec<i32>, Fault> {
    let (given, needed) = (rows.get_ref().len(), lengths.len());
    if given == 0 {
        return Ok(vec![0; lengths.iter().sum()]);
    }
    if given != needed {
        let rule = "one for each hidden neuron and output; with [] every weight is 0";
        return fault(
            rows.span(),
            format!("there are {given} rows, but this net has {needed}, {rule}"),
        );
    }
    let mut weights = Vec::new();
    for (row, &needed) in rows.get_ref().iter().zip(lengths) {
        let given = row.get_ref().len();
        if given != needed {
            let rule = "one for each value of the layer before, and a bias";
            return fault(
                row.span(),
                format!("this row has {given} numbers, not {needed}: {rule}"),
            );
        }
        for weight in row.get_ref() {
            weights.push(WEIGHT.one(weight)?);
        }
    }
    Ok(weights)
}

fn ports<T: Copy>(
    kind: &str,
    file: &Spanned<Vec<v1::Port>>,
    meanings: &[Meaning<T>],
    signals: &[Arc<str>],
    of_signal: impl Fn(u16) -> T,
) -> Result<Vec<Port<T>>, Fault> {
    if !(1..=MAX_WIDTH).contains(&file.get_ref().len()) {
        return fault(file.span(), format!("a net has 1 to {MAX_WIDTH} {kind}s"));
    }
    let port = |v1::Port { name: key, range }: &v1::Port| {
        let name = plain_name(key)?;
        let signal = signals.iter().position(|signal| *signal == name);
        let signal = signal.map(|signal| ("", of_signal(signal as u16), SIGNAL, None));
        let own = meanings.iter().find(|meaning| meaning.0 == &*name).copied();
        let Some((_, role, unit, usual)) = own.or(signal) else {
            let known = meanings.iter().map(|it| it.0).chain(signals.iter().map(|it| &**it));
            let advice = match nearest(&name, known.clone()) {
                Some(meant) => format!("did you mean \"{meant}\"?"),
                None => format!("use {}, or add it to `signals`", Vec::from_iter(known).join(", ")),
            };
            return fault(key.span(), format!("there is no {kind} \"{name}\"; {advice}"));
        };
        let at = range.as_ref().map_or(key.span(), Spanned::span);
        let Some([low, high]) = range.as_ref().map(|range| *range.get_ref()).or(usual) else {
            return fault(at, format!("the {kind} \"{name}\" needs a `range`, such as [-10, 10]"));
        };
        match (unit.convert(low, at.clone())?, unit.convert(high, at.clone())?) {
            (low, high) if low < high => Ok(Port { name, role, low, high }),
            _ => fault(at, "a range is two different numbers, the lower first"),
        }
    };
    file.get_ref().iter().map(port).collect()
}
