import { wasm } from "./module.js";
import { Resource, SLOT, handleOf, wrap, type Slot } from "./resource.js";
import type { RandomHandle } from "./wasm/exports.js";

/** A seeded random number generator that is the same on every platform. It is not cryptographically secure. */
export class Random extends Resource {
  /** @internal */
  declare [SLOT]: Slot<RandomHandle>;

  /** Different `stream` numbers give unrelated streams from one seed. */
  constructor(seed: number | bigint, stream: number | bigint = 0) {
    super(wasm().new_random(seed, stream));
  }

  /** Restores a generator from the result of `toBits`. */
  static fromBits(bits: bigint): Random {
    return wrap(Random, wasm().random_from_bits(bits));
  }

  /** The generator's state, to store in your own save. */
  toBits(): bigint {
    return handleOf(this).bits();
  }

  /** The next 64 bits. */
  nextU64(): bigint {
    return handleOf(this).next_u64();
  }

  /** An integer from `min` to `max`, both included. An empty range gives `min`. */
  range(min: number, max: number): number {
    return handleOf(this).range(min, max);
  }
}
