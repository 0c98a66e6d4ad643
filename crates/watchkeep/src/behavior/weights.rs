//! Reads and replaces a net's weights, for trainers.

use std::fmt::Write;

use super::Behavior;
use super::net::{FULL, Net};
use super::units::NET_WEIGHT;
use crate::error::{Error, within};
use crate::names::Namespace;

impl Behavior {
    /// The weights of the net with that name, in the order of the file.
    ///
    /// # Errors
    /// [`Error::UnknownName`].
    pub fn weights(&self, net: &str) -> Result<Vec<f32>, Error> {
        Ok(self.net(net)?.weights.iter().map(|&weight| weight as f32 / FULL as f32).collect())
    }

    /// The same behaviour with other weights in one net, rounded to four decimals. Its
    /// [`source`](Self::source) is the old text with the new weights, ready to be saved.
    ///
    /// # Errors
    /// [`Error::UnknownName`], [`Error::WrongCount`], [`Error::OutOfRange`] for a weight beyond
    /// ±1,000, and [`Error::Behavior`] if the text grows too long.
    pub fn with_weights(&self, net: &str, weights: &[f32]) -> Result<Self, Error> {
        let (name, net, text) = (net, self.net(net)?, self.0.source.files[0].without_bom());
        let (given, needed) = (weights.len(), net.weights.len());
        if given != needed {
            return Err(Error::WrongCount { what: "weights", given, needed });
        }
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        // Inherited weights are overridden at the end of the file.
        let (before, after) = match text.get(..net.weights_span.start) {
            Some(before) => (before.into(), &text[net.weights_span.end..]),
            None => (format!("{text}{line_end}[nets.{name:?}]{line_end}weights = "), line_end),
        };
        let (mut new, mut weights) = (before + "[", weights.iter());
        for length in net.row_lengths() {
            new += line_end;
            for (place, &weight) in weights.by_ref().take(length).enumerate() {
                let exact = within("a weight", weight.into(), NET_WEIGHT.min, NET_WEIGHT.max)?;
                let rounded = (exact * FULL as f64).round() / FULL as f64 + 0.0;
                _ = write!(new, "{}{rounded}", if place == 0 { "    [" } else { ", " });
            }
            new += "],";
        }
        let bases = Vec::from_iter(self.bases().map(|(name, text)| (name.into(), text.into())));
        Self::with_bases(&format!("{new}{line_end}]{after}"), &bases)
    }

    fn net(&self, name: &str) -> Result<&Net, Error> {
        let index = self.program().names.find(Namespace::Net, name);
        let net = index.map(|index| &self.program().nets[usize::from(index)]);
        net.ok_or_else(|| Error::UnknownName { kind: "net", name: name.into() })
    }
}
