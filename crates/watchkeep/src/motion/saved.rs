//! A walker in a save.

use super::{StuckCause, Walker};
use crate::format::{saved_by_field, saved_by_name};

saved_by_field!(
    Walker {
        at, destination, ahead, checked_for, step, is_pausing, heading, aim, stride, is_near_enough,
        stuck, waited_micros, held_micros, has_given_up, micros_to_next_detour, has_looked_ahead,
        micros_aside, rank, rank_cells,
    }
    without { proposed }
);
saved_by_name!(StuckCause { Unreachable, Blocked, Held });
