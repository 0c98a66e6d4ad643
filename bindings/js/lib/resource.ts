/// <reference lib="esnext.disposable" preserve="true" />

import { expected } from "./bridge.js";
import { WatchkeepError } from "./error.js";

/** An object of the WebAssembly module. */
interface Handle {
  free(): void;
}

/**
 * Where a resource keeps its handle. The views of a world share one.
 * @internal
 */
export interface Slot<H> {
  handle: H | undefined;
}

/**
 * A key in place of a private field, which the proxies of UI frameworks could not reach.
 * @internal
 */
export const SLOT = Symbol("slot");

/** An object whose data lies in WebAssembly memory. The garbage collector frees that in time. */
export abstract class Resource {
  /** @internal */
  declare [SLOT]: Slot<Handle>;

  /** @internal */
  constructor(handle: Handle) {
    this[SLOT] = { handle };
  }

  /** Frees its memory now. Any later call but this one throws `freed`. */
  free(): void {
    this[SLOT].handle?.free();
    this[SLOT].handle = undefined;
  }

  /** Calls `free` at the end of a `using` block. */
  [Symbol.dispose](): void {
    this.free();
  }
}

/** @internal */
export function handleOf<H>(resource: { [SLOT]: Slot<H> }, name = "this object"): H {
  const { handle } = resource[SLOT];
  if (!handle) throw new WatchkeepError("freed", `${name} has been freed`);
  return handle;
}

/** @internal */
export interface ResourceClass<T> {
  prototype: T;
  [Symbol.hasInstance](value: unknown): boolean;
}

/**
 * The handle of an argument, which must be of that class.
 * @internal
 */
export function argument<H>(value: unknown, type: ResourceClass<{ [SLOT]: Slot<H> }>, name: string, wanted: string): H {
  if (!(value instanceof type)) throw expected(name, wanted, value);
  return handleOf(value as { [SLOT]: Slot<H> }, name);
}

/**
 * Makes a resource for a handle that the module returned, without running its public constructor.
 * @internal
 */
export function wrap<T extends Resource>(type: ResourceClass<T>, handle: Handle): T {
  const resource: T = Object.create(type.prototype);
  resource[SLOT] = { handle };
  return resource;
}

/**
 * For the constructor of a class whose objects only the library makes.
 * @internal
 */
export function notConstructible(advice: string): never {
  throw new WatchkeepError("invalidArgument", `this class has no constructor; ${advice}`);
}
