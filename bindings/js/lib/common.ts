// What both entry points export.

export { Agent, type ChosenTarget, type Intent, type Role, type SearchMap } from "./agent.js";
export { Behavior } from "./behavior.js";
export type * from "./debug.js";
export type * from "./definitions.js";
export { WatchkeepError, type Diagnostic, type ErrorCode, type RuleCount } from "./error.js";
export type * from "./events.js";
export { Grid } from "./grid.js";
export type { WasmSource } from "./module.js";
export {
  DistanceField,
  Pathfinder,
  type Mover,
  type Path,
  type PathOptions,
  type PathResult,
  type PathfinderOptions,
} from "./paths.js";
export { Random } from "./random.js";
export { Recording, Replay } from "./replay.js";
export type { Resource } from "./resource.js";
export { FieldOfView } from "./sight.js";
export type * from "./values.js";
export { World, type Counters, type IntentArrays } from "./world.js";
