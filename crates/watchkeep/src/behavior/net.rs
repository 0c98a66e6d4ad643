//! Feed-forward neural nets in fixed point.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::program::{Fact, Quantity};
use crate::checksum::{Checksum, Digest};

/// A weight or an activation of 1. With four decimals, a weight's text and value agree exactly.
pub(super) const FULL: i64 = 10_000;
pub(super) const MAX_WEIGHT: f64 = 1000.0;

pub(super) type Values = SmallVec<[i32; 16]>;

#[derive(Debug)]
pub(crate) struct Net {
    pub name: Arc<str>,
    pub inputs: Vec<Port<Sensor>>,
    pub outputs: Vec<Port<Muscle>>,
    /// How many neurons each layer has. The last is the outputs'.
    pub layers: Vec<u16>,
    /// For each neuron in turn, one for each value of the layer before, and then its bias.
    pub weights: Vec<i32>,
    /// Where its name and its weights are in the file, in bytes.
    pub offset: usize,
    pub weights_span: Range<usize>,
}

/// Its range, in fixed point, stands for −1 to 1 inside the net.
#[derive(Debug)]
pub(crate) struct Port<T> {
    pub name: Arc<str>,
    pub role: T,
    pub low: i32,
    pub high: i32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Sensor {
    Quantity(Quantity),
    Fact(Fact),
    Suspicion,
    Chance,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Muscle {
    Vx,
    Vy,
    Turn,
    Heading,
    Signal(u16),
}

/// What went into a net when it last ran, and what came out. Before that it is empty.
#[derive(Debug, Default)]
pub(crate) struct Reading {
    /// `None` for one about a target when none was in sight.
    pub inputs: Vec<Option<i32>>,
    pub outputs: Vec<i32>,
}

crate::reuse::clone_into_buffers!(Reading { inputs, outputs });

impl<T> Port<T> {
    fn activation_of(&self, value: i32) -> i32 {
        let (low, high) = (i64::from(self.low), i64::from(self.high));
        ((2 * i64::from(value).clamp(low, high) - low - high) * FULL / (high - low)) as i32
    }

    fn value_of(&self, activation: i32) -> i32 {
        let (low, high) = (i64::from(self.low), i64::from(self.high));
        (((low + high) * FULL + (high - low) * i64::from(activation)) / (2 * FULL)) as i32
    }
}

impl Net {
    /// The length of each neuron's row of weights.
    pub(super) fn row_lengths(&self) -> impl Iterator<Item = usize> {
        let before = [self.inputs.len()].into_iter().chain(self.layers.iter().map(|&n| n.into()));
        before.zip(&self.layers).flat_map(|(inputs, &n)| std::iter::repeat_n(inputs + 1, n.into()))
    }

    pub(super) fn run(&self, inputs: &[Option<i32>]) -> Values {
        let scaled = |(port, value): (&Port<Sensor>, &Option<i32>)| {
            value.map_or(0, |value| port.activation_of(value))
        };
        let mut values: Values = self.inputs.iter().zip(inputs).map(scaled).collect();
        let mut weights = &self.weights[..];
        for &neurons in &self.layers {
            let (layer, rest) = weights.split_at(usize::from(neurons) * (values.len() + 1));
            values = layer.chunks(values.len() + 1).map(|row| activate(row, &values)).collect();
            weights = rest;
        }
        self.outputs.iter().zip(values).map(|(port, value)| port.value_of(value)).collect()
    }
}

fn activate(row: &[i32], values: &[i32]) -> i32 {
    let values = values.iter().map(|&value| i64::from(value)).chain([FULL]);
    let sum: i64 = row.iter().zip(values).map(|(&weight, value)| i64::from(weight) * value).sum();
    (libm::tanh(sum as f64 / (FULL * FULL) as f64) * FULL as f64).round() as i32
}

impl Digest for Net {
    fn digest(&self, sum: &mut Checksum) {
        let Self { name, inputs, outputs, layers, weights, offset: _, weights_span: _ } = self;
        sum.add(name).add(inputs).add(outputs).add(layers).add(weights);
    }
}

impl<T> Digest for Port<T> {
    fn digest(&self, sum: &mut Checksum) {
        // The name decides the role.
        let Self { name, role: _, low, high } = self;
        sum.add(name).add(low).add(high);
    }
}

impl Digest for Reading {
    fn digest(&self, sum: &mut Checksum) {
        let Self { inputs, outputs } = self;
        sum.add(inputs).add(outputs);
    }
}
