import { behaviorArgument, type Behavior } from "../behavior.js";
import type { AgentOptions } from "../definitions.js";
import type { Diagnostic } from "../error.js";
import { Grid } from "../grid.js";
import { wasmWithLevels } from "../module.js";
import { Resource, SLOT, handleOf, notConstructible, wrap, type Slot } from "../resource.js";
import type { AgentId, Cell, Location } from "../values.js";
import type { LevelHandle } from "../wasm/exports.js";
import { worldArgument, type World } from "../world.js";

/** What stands between a level and the rules of Watchkeep's own stealth game. Your game may not mind. */
export interface Problem {
  severity: "error" | "warning";
  message: string;
  cell: Cell | undefined;
  floor: number;
}

/** Where a guard begins. */
export interface Post extends Location {
  isDog: boolean;
  isCamera: boolean;
}

/** Something on a cell of a level. A lamp's radius is in cells. */
export type Prop =
  | { type: "alarm" | "chest" | "curtain" | "disguise" | "door" | "glass"; cell: Cell }
  | { type: "key" | "lockedDoor"; cell: Cell; key: number }
  | { type: "lamp" | "oilLamp"; cell: Cell; radius: number };

/** Stairs, a ladder or a teleporter. */
export interface LevelLink {
  from: Location;
  to: Location;
  isOneWay: boolean;
  cost: number;
  kind: string | undefined;
  key: number | undefined;
}

/** What holds for a whole level. */
export interface LevelSettings {
  lightPercent: number;
  /** Whether its guards are meant to have `Behavior.sentry()` or `Behavior.guard()`. */
  sentries: "classic" | "guard";
  pebbles: number | undefined;
  hasBlackjack: boolean;
}

/** A map with its doors, lamps, links and guards' posts, from a level file or the importer. */
export class Level extends Resource {
  /** @internal */
  declare [SLOT]: Slot<LevelHandle>;

  private constructor() {
    super(notConstructible("use Level.parse or importMap"));
  }

  /** Reads a level file or a Moving AI map. The warnings say what was odd about the text, such as a short row. */
  static parse(file: string | Uint8Array): { level: Level; warnings: Diagnostic[] } {
    const { handle, warnings } = wasmWithLevels().parse_level(file);
    return { level: wrap(Level, handle), warnings };
  }

  /** Its title, which may be empty. */
  get title(): string {
    return handleOf(this).title();
  }

  /** Its hint for the player, which may be empty. */
  get hint(): string {
    return handleOf(this).hint();
  }

  /** What holds for the whole level. */
  get settings(): LevelSettings {
    return handleOf(this).settings();
  }

  /** How many floors it has. */
  get floorCount(): number {
    return handleOf(this).floor_count();
  }

  /** The name of a floor, which may be empty. */
  floorName(floor: number): string {
    return handleOf(this).floor_name(floor);
  }

  /** A copy of a floor's grid. Make your world on that of the ground floor. */
  grid(floor: number = 0): Grid {
    return wrap(Grid, handleOf(this).grid(floor));
  }

  /**
   * Gives a world on its grid the other floors, and its links, light, doors and lamps. Chests and zones are left to
   * you.
   */
  furnish(world: World): void {
    handleOf(this).furnish(worldArgument(world));
  }

  /** The guards' posts, on all floors. */
  sentries(): Post[] {
    return handleOf(this).sentries();
  }

  /**
   * Adds the guard of a post to a furnished world. He has the level's facing, route, squad and radio, every key unless
   * he is a dog, and the places `alarm` and `gem`. The options replace or add to those.
   */
  addSentry(world: World, post: Cell & { floor?: number }, behavior: Behavior, options: AgentOptions = {}): AgentId {
    return handleOf(this).add_sentry(worldArgument(world), behaviorArgument(behavior), post, options);
  }

  /** Where it has that marker, on all floors. */
  locationsOf(marker: "start" | "gem" | "alarm" | "sentry"): Location[] {
    return handleOf(this).locations_of(marker);
  }

  /** What the ground of a cell is. */
  tile(at: Cell & { floor?: number }): "floor" | "wall" | "creaky" | { cost: number } {
    return handleOf(this).tile(at);
  }

  /** Every prop on a floor, in reading order. */
  props(floor: number = 0): Prop[] {
    return handleOf(this).props(floor);
  }

  /** The rectangles of a floor in which a disguise passes. Both corners are inside. */
  zones(floor: number = 0): { min: Cell; max: Cell }[] {
    return handleOf(this).zones(floor);
  }

  /** Its stairs, ladders and teleporters. */
  links(): LevelLink[] {
    return handleOf(this).links();
  }

  /** Such faults as a missing start, or a stop that a guard cannot reach. Errors come first. */
  problems(): Problem[] {
    return handleOf(this).problems();
  }

  /** The level as a level file. */
  toText(): string {
    return handleOf(this).text();
  }
}
