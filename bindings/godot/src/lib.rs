//! Watchkeep's binding.
