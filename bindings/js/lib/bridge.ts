// The functions that the WebAssembly module calls. `src/bridge.rs` declares them.

import { WatchkeepError, type ErrorCode } from "./error.js";
import type { Vec2 } from "./values.js";

const LONGEST_QUOTE = 40;

export function error(code: ErrorCode, message: string, details?: object): WatchkeepError {
  return Object.assign(new WatchkeepError(code, message), details);
}

/** Words for a value in an error message. */
export function describe(value: unknown): string {
  switch (typeof value) {
    case "string":
      return `the string ${JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value)}`;
    case "bigint":
      return `${value}n`;
    case "function":
      return "a function";
    case "object": {
      if (value === null) return "null";
      if (Array.isArray(value)) return `an array of ${value.length}`;
      const name: unknown = value.constructor?.name;
      return typeof name === "string" && name !== "Object" ? `an instance of ${name}` : "an object";
    }
    default:
      return String(value);
  }
}

export function messageOf(thrown: unknown): string {
  const message: unknown = typeof thrown === "string" ? thrown : (thrown as Error | undefined)?.message;
  return typeof message === "string" ? message : `${describe(thrown)} was thrown`;
}

export function point(x: number, y: number): Vec2 {
  return { x, y };
}

export function isTypedArray(value: unknown, className: string): boolean {
  return ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === className;
}

export function expected(name: string, wanted: string, found: unknown): WatchkeepError {
  return error("invalidArgument", `${name} must be ${wanted}, but is ${describe(found)}`);
}
