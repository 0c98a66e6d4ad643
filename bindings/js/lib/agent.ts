import { Behavior } from "./behavior.js";
import type { Place } from "./definitions.js";
import type { Report, Stimulus, StuckCause, Task } from "./events.js";
import { wasm } from "./module.js";
import { SLOT, handleOf, wrap, type Slot } from "./resource.js";
import type { AgentId, Cell, LinkId, Location, SpotId, Stat, Subject, TargetId, Vec2 } from "./values.js";
import type { WorldHandle } from "./wasm/exports.js";

/** How an agent wants its body to move. A game with physics takes the velocity, and a game on a grid the cell. */
export interface Intent {
  /** In your units a second. A body that keeps it for one tick does not overshoot, and stays clear of walls. */
  velocity: Vec2;
  /** The direction that it faces, of length 1. */
  facing: Vec2;
  /** The cell to step to now, if any. */
  nextCell: Cell | undefined;
}

/** The threat that an agent has committed to, as it believes that to be. */
export interface ChosenTarget {
  subject: Subject;
  position: Vec2;
  floor: number;
  isInSight: boolean;
  unseenSeconds: number;
}

/** An agent's part in its squad's work. */
export type Role = "check" | "standBy" | "alarm" | "chase" | "search" | "cutOff";

/** An occupancy map: where the target of a hunt could be. */
export interface SearchMap {
  cells: (Location & { chance: number })[];
  /** The cell of the ground floor with the highest chance. */
  likeliest: Cell | undefined;
}

/**
 * A read-only view of an agent, which always shows the world as it is now. It needs no freeing, and you may keep it.
 * While the world has no such agent, reading it throws `staleId`.
 */
export class Agent {
  /** @internal */
  declare [SLOT]: Slot<WorldHandle>;
  readonly id: AgentId;

  private constructor(id: AgentId) {
    this.id = id;
  }

  /** @internal */
  static of(world: Slot<WorldHandle>, id: AgentId): Agent {
    const agent = new Agent(id);
    agent[SLOT] = world;
    return agent;
  }

  /** The number by which explanations and the debugger name it. A new agent takes the lowest that is free. */
  get number(): number {
    return wasm().agent_number(this.id);
  }

  /** The integer of your own that it was given, or else 0. */
  get tag(): bigint {
    return handleOf(this).agent_tag(this.id);
  }

  /** The name that it was given. */
  get name(): string | undefined {
    return handleOf(this).agent_name(this.id);
  }

  /** The kind that it was given. */
  get kind(): string | undefined {
    return handleOf(this).agent_kind(this.id);
  }

  /** The number of its team. */
  get team(): number {
    return handleOf(this).agent_team(this.id);
  }

  /** Whether it perceives, thinks and moves. */
  get isEnabled(): boolean {
    return handleOf(this).agent_is_enabled(this.id);
  }

  /** The factor that `World.setAgentScale` set, or else 1. */
  scale(stat: Stat): number {
    return handleOf(this).agent_scale(this.id, stat);
  }

  /**
   * Where you last said it was, rounded to 1/1024 of a cell. Move the body from a position of your own, since the
   * rounding would add up.
   */
  get position(): Vec2 {
    return handleOf(this).agent_position(this.id);
  }

  /** The cell of that position. */
  get cell(): Cell {
    return handleOf(this).agent_cell(this.id);
  }

  /** The floor that it is on. */
  get floor(): number {
    return handleOf(this).agent_floor(this.id);
  }

  /** How it wants to move. Read it after `World.step`. */
  get intent(): Intent {
    return handleOf(this).agent_intent(this.id);
  }

  /** Whether its behaviour has it crouch. */
  get isCrouching(): boolean {
    return handleOf(this).agent_is_crouching(this.id);
  }

  /** The height that its behaviour's `want_y` last chose. */
  get wantedY(): number | undefined {
    return handleOf(this).agent_wanted_y(this.id);
  }

  /** Where it is heading. */
  get destination(): Cell | undefined {
    return handleOf(this).agent_destination(this.id);
  }

  /** The floor of its destination. */
  get destinationFloor(): number | undefined {
    return handleOf(this).agent_destination_floor(this.id);
  }

  /** The cells that it has still to enter on the way there, as far as any link. */
  path(): Cell[] {
    return handleOf(this).agent_path(this.id);
  }

  /** Why it is making no progress, if it has been trying for a while. */
  get stuck(): StuckCause | undefined {
    return handleOf(this).agent_stuck(this.id);
  }

  /** The link that it has entered, until you have carried it across. */
  get link(): LinkId | undefined {
    return handleOf(this).agent_link(this.id);
  }

  /** The point that it has been sent to, until it is released. */
  get sentTo(): Vec2 | undefined {
    return handleOf(this).agent_sent_to(this.id);
  }

  /** The leader that it was given, unless that has been removed. */
  get leader(): Subject | undefined {
    return handleOf(this).agent_leader(this.id);
  }

  /** Its places of that name, which you gave or its behaviour remembered. */
  places(name: string): Required<Place>[] {
    return handleOf(this).agent_places(this.id, name);
  }

  /** Its behaviour, as a new object. */
  behavior(): Behavior {
    return wrap(Behavior, handleOf(this).agent_behavior(this.id));
  }

  /** The name of its current state. Of nested states, this is the innermost. */
  get state(): string {
    return handleOf(this).agent_state(this.id);
  }

  /** Whether that is its state, or one in which its state is nested. */
  isInState(state: string): boolean {
    return handleOf(this).agent_is_in_state(this.id, state);
  }

  /** The name of the pattern that it is playing. */
  get pattern(): string | undefined {
    return handleOf(this).agent_pattern(this.id);
  }

  /** The value of a signal, if its behaviour has one of that name. */
  signal(name: string): number | undefined {
    return handleOf(this).agent_signal(this.id, name);
  }

  /** The task that it is waiting for. After a load or a rollback, this tells what to carry on with. */
  get task(): Task | undefined {
    return handleOf(this).agent_task(this.id);
  }

  /** The spot that it has claimed. */
  get spot(): SpotId | undefined {
    return handleOf(this).agent_spot(this.id);
  }

  /** The hiding place that it is opening. */
  get openingHidingPlace(): SpotId | undefined {
    return handleOf(this).agent_opening_hiding_place(this.id);
  }

  /** Whether it has the token of that name, which its behaviour asked for. */
  hasToken(name: string): boolean {
    return handleOf(this).agent_has_token(this.id, name);
  }

  /** How many ticks ago it last thought: 0 if it did in the last one. */
  get ticksSinceThink(): number {
    return handleOf(this).agent_ticks_since_think(this.id);
  }

  /** In how many ticks it thinks again: 1 if it does in the next one. */
  get ticksUntilThink(): number {
    return handleOf(this).agent_ticks_until_think(this.id);
  }

  /** Its suspicion from 0 to 1, if its behaviour has any. */
  get suspicion(): number | undefined {
    return handleOf(this).agent_suspicion(this.id);
  }

  /** The name of the highest level that its suspicion has reached and not left. */
  get suspicionLevel(): string | undefined {
    return handleOf(this).agent_suspicion_level(this.id);
  }

  /** The threat that it has committed to. */
  get target(): ChosenTarget | undefined {
    return handleOf(this).agent_target(this.id);
  }

  /** The places that it means to check, the most important first. */
  leads(): Stimulus[] {
    return handleOf(this).agent_leads(this.id);
  }

  /** Where and when it last saw that target, if it still remembers. */
  lastSeen(target: TargetId): Stimulus | undefined {
    return handleOf(this).agent_last_seen(this.id, target);
  }

  /** Whether it has seen through that subject in that disguise, or has been told of it. */
  hasRecognized(subject: Subject, disguise: string): boolean {
    return handleOf(this).agent_has_recognized(this.id, subject, disguise);
  }

  /**
   * Its vision cone: the corners, clockwise, of the area in which it would now see a target that has this much light on
   * it, from 0 to 1. It is sampled with rays, so use it only to draw. It is empty if the agent is blind or disabled.
   */
  sightOutline(light: number): Vec2[] {
    return handleOf(this).agent_sight_outline(this.id, light);
  }

  /** The cells from `min` to `max` at whose centre it would now see a target, and how well. */
  cellsInSight(min: Cell, max: Cell): (Cell & { closeness: "near" | "distant" })[] {
    return handleOf(this).agent_cells_in_sight(this.id, min, max);
  }

  /** The number of its squad. */
  get squad(): number | undefined {
    return handleOf(this).agent_squad(this.id);
  }

  /** Whether it has a radio. */
  get hasRadio(): boolean {
    return handleOf(this).agent_has_radio(this.id);
  }

  /** Its part in its squad's work, if it has one now. */
  get role(): Role | undefined {
    return handleOf(this).agent_role(this.id);
  }

  /** The stimulus from which its current hunt began. */
  get clue(): Stimulus | undefined {
    return handleOf(this).agent_clue(this.id);
  }

  /** The reports that it has sent, and that have not yet arrived. */
  reports(): Report[] {
    return handleOf(this).agent_reports(this.id);
  }

  /** While it hunts, a copy of the map that the hunt's members share. */
  searchMap(): SearchMap | undefined {
    return handleOf(this).agent_search_map(this.id);
  }
}
