//! What is selected in the behaviour editor.

use crate::authoring::{Owner, Path};

#[derive(Default)]
pub struct Selection {
    pub owner: Option<Owner>,
    /// The rule that is unfolded, and whose arrow is lit.
    pub rule: Option<Path>,
}
