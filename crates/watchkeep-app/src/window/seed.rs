//! A seed that differs from one game to the next.

#[cfg(not(target_family = "wasm"))]
pub fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(())
}

#[cfg(target_family = "wasm")]
pub fn fresh_seed() -> u64 {
    web_sys::js_sys::Math::random().to_bits()
}
