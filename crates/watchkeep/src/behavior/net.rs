//! Feed-forward neural nets in fixed point.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::program::Action;
use super::vocabulary::{CONDITIONS, ConditionEntry};
use crate::format::state;

/// A weight or an activation of 1. With four decimals, a weight's text and value agree exactly.
pub(super) const FULL: i64 = 10_000;

pub(super) type Values = SmallVec<[i32; 16]>;

#[derive(Debug)]
pub(crate) struct Net {
    pub inputs: Vec<Port<NetInput>>,
    /// Each output runs an action with its value.
    pub outputs: Vec<Port<Action>>,
    /// The number of neurons in each layer. The last layer is the outputs.
    pub layers: Vec<u16>,
    /// For each neuron in turn: a weight for each value of the layer before, and then its bias.
    pub weights: Vec<i32>,
    /// The byte offsets of its name and of its weights in the file.
    pub offset: usize,
    pub weights_span: Range<usize>,
}

/// An input or an output. Its range, in fixed point, is scaled to −1 to 1 inside the net.
#[derive(Debug)]
pub(crate) struct Port<T> {
    pub name: Arc<str>,
    pub role: T,
    pub low: i32,
    pub high: i32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum NetInput {
    /// What the entry of [`CONDITIONS`] at this index measures, with the index of a signal.
    Condition(usize, u16),
    Suspicion,
    Chance,
}

impl NetInput {
    pub fn condition(self) -> Option<&'static ConditionEntry> {
        if let Self::Condition(index, _) = self { Some(&CONDITIONS[index]) } else { None }
    }
}

state! {
    /// The values of a net's last run. Both lists are empty before its first.
    #[derive(Debug, Default)]
    pub(crate) struct NetRun {
        /// An input about a target is `None` if no target was in sight.
        pub inputs: Vec<Option<i32>> = 1,
        pub outputs: Vec<i32> = 2,
    }
}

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
        let scaled = |(port, value): (&Port<NetInput>, &Option<i32>)| {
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
