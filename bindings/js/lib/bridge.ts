// The functions that the WebAssembly module calls. `src/bridge.rs` declares them.

import { WatchkeepError, type ErrorCode } from "./error.js";
import type { Vec2 } from "./values.js";

const LONGEST_QUOTE = 40;

export function error(code: ErrorCode, message: string, details?: object): WatchkeepError {
  return Object.assign(new WatchkeepError(code, message), details);
}

/** Words for a value in an error message. */
export function describe(value: unknown): string {
  // Not a `switch` on `typeof`: Node 20's optimiser then reads the string's length before the test, and crashes.
  if (typeof value === "string") return `the string ${quote(value)}`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  const name: unknown = value.constructor?.name;
  return typeof name === "string" && name !== "Object" ? `an instance of ${name}` : "an object";
}

function quote(text: string): string {
  const start = text.slice(0, LONGEST_QUOTE);
  return JSON.stringify(start === text ? text : `${start}…`);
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
