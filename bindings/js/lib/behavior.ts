import type { Diagnostic } from "./error.js";
import { wasm } from "./module.js";
import { Resource, SLOT, argument, handleOf, notConstructible, wrap, type Slot } from "./resource.js";
import type { Color } from "./values.js";
import type { BehaviorHandle } from "./wasm/exports.js";

/** An agent's senses, states and rules, read from TOML. Any number of agents and worlds can share one. */
export class Behavior extends Resource {
  /** @internal */
  declare [SLOT]: Slot<BehaviorHandle>;

  private constructor() {
    super(notConstructible("use Behavior.fromToml, or a stock behaviour such as Behavior.guard()"));
  }

  /**
   * Reads a behaviour file, which may extend a stock behaviour. For any other name in `extends`, `resolve` gives the
   * text of that file. The error's `diagnostics` list every fault.
   */
  static fromToml(text: string, resolve?: (name: string) => string | undefined): Behavior {
    return wrap(Behavior, wasm().behavior_from_toml(text, resolve));
  }

  /** A guard for stealth games. Give it a route, and any number of places called `alarm`. */
  static guard(): Behavior {
    return wrap(Behavior, wasm().guard());
  }

  /** A guard who shoots, takes cover, flanks, and wakes a mate who is down. You carry out his tasks. */
  static soldier(): Behavior {
    return wrap(Behavior, wasm().soldier());
  }

  /** Somebody who works and chats at spots, flees, and fetches a guard. */
  static civilian(): Behavior {
    return wrap(Behavior, wasm().civilian());
  }

  /** A guard dog, who follows a trail of the kind `"scent"`. */
  static dog(): Behavior {
    return wrap(Behavior, wasm().dog());
  }

  /** Follows its leader, and hides near him from threats. */
  static companion(): Behavior {
    return wrap(Behavior, wasm().companion());
  }

  /** The classic sentry of a turn-based game. It needs a place called `alarm`. */
  static sentry(): Behavior {
    return wrap(Behavior, wasm().sentry());
  }

  /** The classic crow, for a world without a grid that is measured in pixels. It dodges the nearest target. */
  static crow(): Behavior {
    return wrap(Behavior, wasm().crow());
  }

  /** The file's `name`, by which you may pick a sprite. */
  get name(): string | undefined {
    return handleOf(this).name();
  }

  /** The text that it was read from. A stock behaviour's text is a good start for your own. */
  get source(): string {
    return handleOf(this).source();
  }

  /** The state that an agent begins in. */
  get startState(): string {
    return handleOf(this).start_state();
  }

  /** What is probably a mistake in the file, such as a state that no rule enters. */
  warnings(): Diagnostic[] {
    return handleOf(this).warnings();
  }

  /** The behaviour that it extends, then the one that this extends, and so on. */
  bases(): { name: string; source: string }[] {
    return handleOf(this).bases();
  }

  /** The names of the states, in alphabetical order. */
  states(): string[] {
    return handleOf(this).states();
  }

  /** The state in which that one is nested. */
  parentOf(state: string): string | undefined {
    return handleOf(this).parent_of(state);
  }

  /** Each pair of states such that a rule of the first enters the second. */
  transitions(): { from: string; to: string }[] {
    return handleOf(this).transitions();
  }

  /** The names of the places that an agent must or may be given. */
  places(): string[] {
    return handleOf(this).places();
  }

  /** The names of its signals: the blackboard values that an agent and your game share. */
  signals(): string[] {
    return handleOf(this).signals();
  }

  /** The colour in which the overlay `bodies` shows an agent in that state. */
  colorOf(state: string): Color {
    return handleOf(this).color_of(state);
  }

  /** Its state diagram in Graphviz's DOT language. */
  toGraphviz(): string {
    return handleOf(this).graphviz();
  }

  /** Its state diagram as a Mermaid flowchart. */
  toMermaid(): string {
    return handleOf(this).mermaid();
  }

  /** The weights of the neural net with that name. */
  weights(net: string): number[] {
    return handleOf(this).weights(net);
  }

  /** The same behaviour with other weights in one net, rounded to four decimals. */
  withWeights(net: string, weights: readonly number[]): Behavior {
    return wrap(Behavior, handleOf(this).with_weights(net, weights));
  }
}

/** @internal */
export function behaviorArgument(behavior: unknown, name = "behavior"): BehaviorHandle {
  return argument(behavior, Behavior, name, "a Behavior");
}
