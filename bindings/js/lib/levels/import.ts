import { expected } from "../bridge.js";
import { WatchkeepError, type RuleCount } from "../error.js";
import { wasmWithLevels } from "../module.js";
import { wrap } from "../resource.js";
import type { Cell, Vec2 } from "../values.js";
import type { PlacementHandle } from "../wasm/exports.js";
import { Level, type Problem } from "./level.js";
import { Placement } from "./placement.js";

/** What an object of a map becomes in the level. */
export type Purpose =
  | "start"
  | "gem"
  | "alarm"
  | "guard"
  | "route"
  | "door"
  | "lockedDoor"
  | "key"
  | "lamp"
  | "creaky"
  | "curtain"
  | "glass"
  | "chest"
  | "oilLamp"
  | "disguise"
  | "zone"
  | "dog"
  | "stairs"
  | "ladder"
  | "teleporter"
  | "nothing";

/** How to read a map. With no rules, walls are looked for under an obvious name, such as a layer `Collision`. */
export interface ImportOptions {
  /** Rules for the cells that are walls, such as `"layer:Walls"` or `"property:solid"`. */
  walls?: string | readonly string[];
  /** Every cell that no such rule marks is a wall. */
  floor?: string | readonly string[];
  /** Rules for the floor that creaks. */
  creaky?: string | readonly string[];
  /** What objects of a class or name become, as in `{ Orc: "guard" }`. */
  purposes?: Readonly<Record<string, Purpose>>;
  /** Each tile becomes this many cells each way, which keeps walls that are thinner than a tile. */
  subdivision?: number;
  /** Which level of an LDtk project, or which map of a Tiled world. */
  level?: string;
  /** Reads all the levels of a world: side by side, or each as a floor. */
  worldLayout?: "oneMap" | "floors";
  /** The path of the `.tiled-project` whose classes give default properties. */
  project?: string;
  /** The files in a Tiled world's folder, if it finds its maps by patterns. */
  fileNames?: readonly string[];
}

/** A property of an object. A point is in cells, and an `object` refers to another object's `id`. */
export type PropertyValue =
  | null
  | boolean
  | number
  | string
  | PropertyValue[]
  | { type: "point"; x: number; y: number }
  | { type: "reference"; id: string }
  | { type: "members"; members: Record<string, PropertyValue> };

/** A Tiled object or an LDtk entity. Its positions are in cells. */
export interface MapObject {
  id: string;
  class: string;
  name: string;
  layer: string;
  /** The name of its LDtk level, or of its map in a Tiled world. */
  level: string;
  floor: number;
  /** What its names say that it is for. It may still have been left out. */
  purpose: Purpose | undefined;
  cell: Cell;
  /** The middle of a box, the first point of a line, or a tall figure's feet. */
  position: Vec2;
  shape: "point" | "rectangle" | "ellipse" | "capsule" | "polygon" | "polyline";
  /** The corners of a polygon or a polyline, or else of its box. A point has one. */
  points: Vec2[];
  /** They include those that it inherits. */
  properties: Record<string, PropertyValue>;
}

/** Things of one name that did not make it into the level. */
export interface LeftOut {
  name: string;
  reason: string;
  count: number;
  /** Where the first is. */
  first: Cell;
  floor: number;
  /** Whether a rule picked them as wall or floor, so that paths may differ from your game's. */
  isTerrain: boolean;
}

/** A map that has been read. Show `notes` and `leftOut` to whoever drew it. */
export interface Imported {
  level: Level;
  /** Where the ground floor's cells lie among the editor's pixels. */
  placement: Placement;
  /** The same for each floor. */
  placements: Placement[];
  /** Every object of the file, whether the level uses it or not. */
  objects: MapObject[];
  /** How many objects served each purpose. */
  placed: Partial<Record<Purpose, number>>;
  leftOut: LeftOut[];
  /** What was decided without being asked for. */
  notes: string[];
  problems: Problem[];
  /** The names of all the levels of an LDtk project, or the maps of a Tiled world. */
  levelNames: string[];
  /** The rules that were used for walls. */
  walls: RuleCount[];
  floor: RuleCount[];
  creaky: RuleCount[];
}

/**
 * Reads a Tiled map or world, or an LDtk project. `resolve` gives each tileset, template or level that it refers to.
 * Its paths start from the main file's folder. Images are never asked for.
 */
export function importMap(
  file: string | Uint8Array,
  options: ImportOptions = {},
  resolve?: (path: string) => string | Uint8Array | undefined,
): Imported {
  const imported = wasmWithLevels().import_map(file, options, resolve);
  const placements = imported.placements.map((handle: PlacementHandle) => wrap(Placement, handle));
  return { ...imported, level: wrap(Level, imported.level), placement: placements[0], placements };
}

/** As `importMap`, for files that have to be fetched. It reads the map again after each file that arrives. */
export async function importMapAsync(
  file: string | Uint8Array,
  options: ImportOptions,
  resolve: (path: string) => Promise<string | Uint8Array | undefined>,
): Promise<Imported> {
  if (typeof resolve !== "function") throw expected("resolve", "a function", resolve);
  const fetched = new Map<string, PromiseSettledResult<string | Uint8Array | undefined>>();
  for (;;) {
    const missing = new Set<string>();
    try {
      const imported = importMap(file, options, (path) => {
        const result = fetched.get(path);
        if (result?.status === "rejected") throw result.reason;
        if (!result) missing.add(path);
        return result?.value;
      });
      // The importer may have done without a file that can be had.
      if (missing.size === 0) return imported;
    } catch (error) {
      if (missing.size === 0 || !(error instanceof WatchkeepError)) throw error;
    }
    const paths = [...missing];
    const results = await Promise.allSettled(paths.map(async (path) => resolve(path)));
    results.forEach((result, index) => fetched.set(paths[index], result));
  }
}
