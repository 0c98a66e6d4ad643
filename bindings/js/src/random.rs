//! The library's random number generator.

use watchkeep::Random;

use crate::export::{functions, handle, methods};

handle!(RandomHandle(Random));

functions! {
    new_random(seed: u64, stream: u64) => Random::new(seed, stream);
    random_from_bits(bits: u64) => Random::from_bits(bits);
}

methods! { RandomHandle as random;
    bits() => random.to_bits();
    next_u64() => random.next_u64();
    range(min: i32, max: i32) => random.range(min..=max);
}
