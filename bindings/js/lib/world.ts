import { Agent } from "./agent.js";
import { behaviorArgument, type Behavior } from "./behavior.js";
import { expected } from "./bridge.js";
import type { Overlay, Shape, ShapeOptions } from "./debug.js";
import type { AgentDef, DoorDef, LinkDef, NoiseOptions, Place, SpotDef, Waypoint, WorldDef } from "./definitions.js";
import type { WorldEvent } from "./events.js";
import { Grid, gridArgument } from "./grid.js";
import { wasm } from "./module.js";
import { Recording } from "./replay.js";
import { Resource, SLOT, argument, handleOf, wrap, type Slot } from "./resource.js";
import type {
  AgentId,
  Bounds,
  Cell,
  Collider,
  ColliderId,
  Door,
  DoorState,
  LampId,
  Link,
  LinkId,
  ObstacleId,
  Relation,
  SpotId,
  Stat,
  Subject,
  TargetId,
  TaskId,
  Terrain,
  Vec2,
  ZoneId,
} from "./values.js";
import type { WorldHandle } from "./wasm/exports.js";

/** Where `World.intents` writes. Each array that you give has an x and a y for each id. */
export interface IntentArrays {
  velocities?: Float32Array;
  facings?: Float32Array;
  /** Both numbers are NaN for an agent that has no cell to step to. */
  nextCells?: Float32Array;
}

/** The work of the last tick, in the units of `workBudget`, and what waits for later ticks. */
export interface Counters {
  work: number;
  pathWork: number;
  soundWork: number;
  squadWork: number;
  waitingPaths: number;
  waitingRepairs: number;
  waitingSounds: number;
  waitingSquads: number;
}

const FLOOR = Symbol("floor");

/**
 * A map with agents and targets in it. Your game owns the bodies. In each tick, report where they are, call `step`,
 * and move them as their intents say. The same seed and calls give the same results everywhere.
 */
export class World extends Resource {
  /** @internal */
  declare [SLOT]: Slot<WorldHandle>;
  /** @internal */
  declare [FLOOR]: number | undefined;

  /** A world with nobody in it. */
  constructor(def: WorldDef) {
    if (def instanceof Resource) throw expected("def", "an object such as { grid }", def);
    const grid = def?.grid ?? undefined;
    super(
      grid === undefined ? wasm().new_world_without_grid(def) : wasm().new_world(gridArgument(grid, "def.grid"), def),
    );
  }

  // Ticks

  /** Runs one tick: agents sense, think, and choose how to move. */
  step(): void {
    handleOf(this).step();
  }

  /** What happened in the last tick. */
  events(): WorldEvent[] {
    return handleOf(this).events();
  }

  /**
   * Does now the preparation that later ticks would need. Call it behind a loading screen. It never changes a result.
   */
  prepare(): void {
    handleOf(this).prepare();
  }

  /** The work of the last tick. */
  counters(): Counters {
    return handleOf(this).counters();
  }

  /** How many ticks have run. */
  get tick(): number {
    return handleOf(this).tick();
  }

  /** How long a tick lasts. */
  get tickSeconds(): number {
    return handleOf(this).tick_seconds();
  }

  /** Whether you move bodies a whole cell at a time. */
  get movesByCells(): boolean {
    return handleOf(this).moves_by_cells();
  }

  // Agents

  /** Adds an agent, which first senses and thinks in the next tick. */
  addAgent(def: AgentDef): AgentId {
    return handleOf(this).add_agent(behaviorArgument(def?.behavior, "def.behavior"), this[FLOOR], def);
  }

  /** Removes an agent, whose id goes stale. Its squad takes over its work, and its task is cancelled. */
  removeAgent(id: AgentId): void {
    handleOf(this).remove_agent(id);
  }

  /** Allocates room for more agents at once, which saves memory in a large crowd. */
  reserveAgents(more: number): void {
    handleOf(this).reserve_agents(more);
  }

  /** Whether the id names an agent that is in the world now. */
  hasAgent(id: AgentId): boolean {
    return handleOf(this).has_agent(id);
  }

  /** A view of an agent. */
  agent(id: AgentId): Agent {
    return Agent.of(this[SLOT], handleOf(this).agent_id(id));
  }

  /** All agents in the order in which they were added, except that a new one fills the earliest gap. */
  agents(): Agent[] {
    return Array.from(this.agentIds(), (id) => Agent.of(this[SLOT], id as AgentId));
  }

  /** The ids of all agents, in the same order. */
  agentIds(): BigUint64Array {
    return handleOf(this).agent_ids();
  }

  /** The ids of the agents whose intent the last tick may have changed. In a large flock, most sleep. */
  awakeAgentIds(): BigUint64Array {
    return handleOf(this).awake_agent_ids();
  }

  /** Reports where an agent's body is. If that is off its path, it plans again. */
  setAgentPosition(id: AgentId, position: Vec2): void {
    handleOf(this).set_agent_position(this[FLOOR], id, position);
  }

  /** Reports where many agents are: an x and a y for each id. If one is refused, none is moved. */
  setAgentPositions(ids: BigUint64Array, positions: Float32Array): void {
    handleOf(this).set_agent_positions(this[FLOOR], ids, positions);
  }

  /** Writes the intents of many agents into your arrays. If an id is stale, nothing is written. */
  intents(ids: BigUint64Array, into: IntentArrays): void {
    handleOf(this).read_intents(ids, into);
  }

  /** Turns an agent, as when a blow spins it round. */
  setAgentFacing(id: AgentId, facing: Vec2): void {
    handleOf(this).set_agent_facing(id, facing);
  }

  /** Gives an agent a key, or takes it away. */
  setAgentKey(id: AgentId, key: number, hasIt: boolean): void {
    handleOf(this).set_agent_key(id, key, hasIt);
  }

  // Orders and tasks

  /** Sends an agent to a point, where it stays until it is released. The event `arrived` comes once. */
  sendAgent(id: AgentId, position: Place): void {
    handleOf(this).send_agent(this[FLOOR], id, position);
  }

  /** Lets an agent that was sent somewhere go where its behaviour wants again. */
  releaseAgent(id: AgentId): void {
    handleOf(this).release_agent(id);
  }

  /** Replaces an agent's route. It goes to the first waypoint next. */
  setAgentRoute(id: AgentId, route: readonly Waypoint[]): void {
    handleOf(this).set_agent_route(this[FLOOR], id, route);
  }

  /** Replaces an agent's places of that name, which its behaviour must declare. */
  setAgentPlace(id: AgentId, name: string, places: readonly Place[]): void {
    handleOf(this).set_agent_place(this[FLOOR], id, name, places);
  }

  /** Makes an agent enter that state in the next tick, as a rule would. */
  setAgentState(id: AgentId, state: string): void {
    handleOf(this).set_agent_state(id, state);
  }

  /** Suspends an agent, or wakes it. A disabled agent perceives, thinks and intends nothing, and keeps its memory. */
  setAgentEnabled(id: AgentId, isEnabled: boolean): void {
    handleOf(this).set_agent_enabled(id, isEnabled);
  }

  /**
   * Gives a living agent another behaviour, or an edited one. It keeps its memory, and its state if that still exists.
   */
  setAgentBehavior(id: AgentId, behavior: Behavior): void {
    handleOf(this).set_agent_behavior(behaviorArgument(behavior), id);
  }

  /** Multiplies an agent's sight, hearing or speed by 0 to 10, in place of any earlier factor. */
  setAgentScale(id: AgentId, stat: Stat, factor: number): void {
    handleOf(this).set_agent_scale(id, stat, factor);
  }

  /** Gives an agent a leader to follow, or none. */
  setAgentLeader(id: AgentId, leader: Subject | undefined): void {
    handleOf(this).set_agent_leader(id, leader);
  }

  /** Tells an agent of something, as if it had perceived that. */
  addLead(id: AgentId, kind: string, position: Vec2): void {
    handleOf(this).add_lead(this[FLOOR], id, kind, position);
  }

  /** Makes an agent forget its leads, sightings, target and suspicion. */
  clearAgentMemory(id: AgentId): void {
    handleOf(this).clear_agent_memory(id);
  }

  /** Answers a `taskStarted` event, after any number of ticks. A task that has ended throws `taskEnded`. */
  finishTask(task: TaskId, succeeded: boolean): void {
    handleOf(this).finish_task(task, succeeded);
  }

  // Squads, teams, kinds and names

  /** Moves an agent to a squad, or out of any. */
  setAgentSquad(id: AgentId, squad: number | undefined): void {
    handleOf(this).set_agent_squad(id, squad);
  }

  /** Gives an agent a radio, or takes it away. */
  setAgentRadio(id: AgentId, hasRadio: boolean): void {
    handleOf(this).set_agent_radio(id, hasRadio);
  }

  /** Tells a squad that somebody is at this position, as a camera would. Its members hunt from there. */
  tipOff(squad: number, position: Vec2): void {
    handleOf(this).tip_off(this[FLOOR], squad, position);
  }

  /** The same for somebody who was there earlier. The search starts as wide as he could have run since. */
  tipOffWithAge(squad: number, position: Vec2, secondsAgo: number): void {
    handleOf(this).tip_off_with_age(this[FLOOR], squad, position, secondsAgo);
  }

  /** Moves an agent to another team. */
  setAgentTeam(id: AgentId, team: number): void {
    handleOf(this).set_agent_team(id, team);
  }

  /**
   * Says how two teams treat each other. Until then a team is hostile to the targets of other teams, and neutral to
   * their agents.
   */
  setRelation(one: number, other: number, relation: Relation): void {
    handleOf(this).set_relation(one, other, relation);
  }

  /** How the agents of two teams treat each other. */
  relation(one: number, other: number): Relation {
    return handleOf(this).relation(one, other);
  }

  /** Says what an agent is. Others see it if their behaviour asks for that kind. `""` is none. */
  setAgentKind(id: AgentId, kind: string): void {
    handleOf(this).set_agent_kind(id, kind);
  }

  /** Says what a target is, such as `"body"`, for behaviours to tell it from others. `""` is none. */
  setTargetKind(id: TargetId, kind: string): void {
    handleOf(this).set_target_kind(id, kind);
  }

  /** The kind that a target or an agent was given. */
  kindOf(subject: Subject): string | undefined {
    return handleOf(this).kind_of(subject);
  }

  /** What explanations and the debugger call an agent. */
  setAgentName(id: AgentId, name: string): void {
    handleOf(this).set_agent_name(id, name);
  }

  /** What explanations and the debugger call a target. */
  setTargetName(id: TargetId, name: string): void {
    handleOf(this).set_target_name(id, name);
  }

  /** The name that a target or an agent was given. */
  nameOf(subject: Subject): string | undefined {
    return handleOf(this).name_of(subject);
  }

  // Signals

  /** Sets a number on an agent's blackboard, such as its health. Its behaviour must list the name. */
  setAgentSignal(id: AgentId, name: string, value: number): void {
    handleOf(this).set_agent_signal(id, name, value);
  }

  /** Sets a signal for each member of a squad that has the name, and for those that join later. */
  setSquadSignal(squad: number, name: string, value: number): void {
    handleOf(this).set_squad_signal(squad, name, value);
  }

  /** Sets a signal for each agent that has the name, and for those that are added later. */
  setSignal(name: string, value: number): void {
    handleOf(this).set_signal(name, value);
  }

  /** The value of a squad's signal. */
  squadSignal(squad: number, name: string): number | undefined {
    return handleOf(this).squad_signal(squad, name);
  }

  /** The value of a signal of the whole world. */
  signal(name: string): number | undefined {
    return handleOf(this).signal(name);
  }

  // Targets, noises and trails

  /** Adds something for agents to see, such as the player. */
  addTarget(position: Vec2): TargetId {
    return handleOf(this).add_target(this[FLOOR], position);
  }

  /** Removes a target. Agents still remember where they saw it. */
  removeTarget(id: TargetId): void {
    handleOf(this).remove_target(id);
  }

  /** Every target of any floor, with where it was last reported. */
  targets(): { id: TargetId; position: Vec2; floor: number }[] {
    return handleOf(this).targets();
  }

  /** Where a target is, on its floor. */
  targetPosition(id: TargetId): Vec2 {
    return handleOf(this).target_position(id);
  }

  /** The floor that a target is on. */
  targetFloor(id: TargetId): number {
    return handleOf(this).target_floor(id);
  }

  /** Reports where a target is. */
  setTargetPosition(id: TargetId, position: Vec2): void {
    handleOf(this).set_target_position(this[FLOOR], id, position);
  }

  /** How much of a target shows. At 0.5 it is seen half as far, and at 0 not at all. */
  setTargetExposure(id: TargetId, exposure: number): void {
    handleOf(this).set_target_exposure(id, exposure);
  }

  /** A target that crouches is hidden by a low wall within two tiles of it. */
  setTargetCrouching(id: TargetId, isCrouching: boolean): void {
    handleOf(this).set_target_crouching(id, isCrouching);
  }

  /** Makes a target solid, so that bodies steer round it and doors wait for it. At 0 it is not solid. */
  setTargetRadius(id: TargetId, radius: number): void {
    handleOf(this).set_target_radius(id, radius);
  }

  /** Puts a target on a team, as with a disguise, or on none. */
  setTargetTeam(id: TargetId, team: number | undefined): void {
    handleOf(this).set_target_team(id, team);
  }

  /** Puts a target in a hiding place, or lets it out. Whoever sees that place in the next tick sees it go in. */
  setTargetHiding(id: TargetId, spot: SpotId | undefined): void {
    handleOf(this).set_target_hiding(id, spot);
  }

  /** The hiding place that a target is in. */
  targetHidingPlace(id: TargetId): SpotId | undefined {
    return handleOf(this).target_hiding_place(id);
  }

  /** Makes an agent see a target in the next tick, for games with raycasts of their own. `clarity` is from 0 to 1. */
  reportSighting(agent: AgentId, target: TargetId, clarity: number): void {
    handleOf(this).report_sighting(agent, target, clarity);
  }

  /** Makes a noise, which agents hear in the next tick. */
  makeNoise(position: Vec2, options: NoiseOptions = {}): void {
    handleOf(this).make_noise(this[FLOOR], position, options);
  }

  /**
   * Leaves a mark, such as `"scent"`, which fades over so many seconds. Call it in each tick for whoever leaves a
   * trail.
   */
  leaveTrail(kind: string, position: Vec2, seconds: number): void {
    handleOf(this).leave_trail(this[FLOOR], kind, position, seconds);
  }

  /** Each mark of that kind, with its strength, which falls from 1 to 0. */
  trail(kind: string): { position: Vec2; strength: number }[] {
    return handleOf(this).trail(this[FLOOR], kind);
  }

  // The map

  /** How wide a cell is, in your units. */
  get cellSize(): number {
    return handleOf(this).cell_size();
  }

  /** How many cells wide a tile is. */
  get subdivision(): number {
    return handleOf(this).subdivision();
  }

  /** The cell that holds a position. It may lie outside the grid. */
  cellAt(position: Vec2): Cell {
    return handleOf(this).cell_at(position);
  }

  /** The centre of a cell, in your units. */
  cellCenter(cell: Cell): Vec2 {
    return handleOf(this).cell_center(cell);
  }

  /** The corners of the grid. Without one, the box round all agents and targets. */
  bounds(): Bounds {
    return handleOf(this).bounds(this[FLOOR]);
  }

  /** A copy of the map as it is now, if there is one. It does not show doors. */
  grid(): Grid | undefined {
    const handle = handleOf(this).grid(this[FLOOR]);
    return handle && wrap(Grid, handle);
  }

  /** What a cell is made of, without copying the map. Without a grid, everything is floor. */
  terrain(cell: Cell): Terrain {
    return handleOf(this).terrain(this[FLOOR], cell);
  }

  /** Changes a cell of the map. A wall takes the place of any door there. */
  setTerrain(cell: Cell, terrain: Terrain): void {
    handleOf(this).set_terrain(this[FLOOR], cell, terrain);
  }

  /** Lays a shape over the map until you remove it, as for a parked car. To build a map, `Grid.fill` is quicker. */
  addCollider(collider: Collider, terrain: Terrain): ColliderId {
    return handleOf(this).add_collider(this[FLOOR], collider, terrain);
  }

  /** Takes a shape away. What lay under it comes back. */
  removeCollider(id: ColliderId): void {
    handleOf(this).remove_collider(id);
  }

  /** Whether neither the terrain nor a shut door lies between two positions. */
  lineOfSight(from: Vec2, to: Vec2): boolean {
    return handleOf(this).line_of_sight(this[FLOOR], from, to);
  }

  /** Puts a door on a cell of floor, in place of any other. */
  addDoor(cell: Cell, door: DoorDef): void {
    handleOf(this).add_door(this[FLOOR], cell, door);
  }

  /** Opens, shuts or locks a door. No key is needed: your game decides whether the player has one. */
  setDoorState(cell: Cell, state: DoorState): void {
    handleOf(this).set_door_state(this[FLOOR], cell, state);
  }

  /** Takes a door away. */
  removeDoor(cell: Cell): void {
    handleOf(this).remove_door(this[FLOOR], cell);
  }

  /** The door on that cell. */
  door(cell: Cell): Door | undefined {
    return handleOf(this).door(this[FLOOR], cell);
  }

  /** Every door, in reading order. */
  doors(): Door[] {
    return handleOf(this).doors(this[FLOOR]);
  }

  /** The light that falls everywhere, from 0 to 1. The default is 1, at which lamps add nothing. */
  setAmbientLight(light: number): void {
    handleOf(this).set_ambient_light(light);
  }

  /** Adds a lamp. It gives full light to half its radius, and fades from there. */
  addLamp(position: Vec2, radius: number): LampId {
    return handleOf(this).add_lamp(this[FLOOR], position, radius);
  }

  /** Moves a lamp or changes its radius. At 0 it is out. */
  setLamp(id: LampId, position: Vec2, radius: number): void {
    handleOf(this).set_lamp(this[FLOOR], id, position, radius);
  }

  /** Removes a lamp. */
  removeLamp(id: LampId): void {
    handleOf(this).remove_lamp(id);
  }

  /** Every lamp. */
  lamps(): { id: LampId; position: Vec2 }[] {
    return handleOf(this).lamps(this[FLOOR]);
  }

  /** The light at a position, from 0 to 1. */
  lightAt(position: Vec2): number {
    return handleOf(this).light_at(this[FLOOR], position);
  }

  /** Adds something round that you move, such as a barrel. Bodies steer round it. It blocks neither sight nor sound. */
  addObstacle(position: Vec2, radius: number): ObstacleId {
    return handleOf(this).add_obstacle(this[FLOOR], position, radius);
  }

  /** Reports where an obstacle is. */
  setObstaclePosition(id: ObstacleId, position: Vec2): void {
    handleOf(this).set_obstacle_position(this[FLOOR], id, position);
  }

  /** Removes an obstacle. */
  removeObstacle(id: ObstacleId): void {
    handleOf(this).remove_obstacle(id);
  }

  /** Every obstacle. */
  obstacles(): { id: ObstacleId; position: Vec2; radius: number }[] {
    return handleOf(this).obstacles(this[FLOOR]);
  }

  /** Adds a spot, such as a bench or a locker. Every agent knows where it is, and whether it is free. */
  addSpot(def: SpotDef): SpotId {
    return handleOf(this).add_spot(this[FLOOR], def);
  }

  /** Removes a spot. Its users' tasks are cancelled, and whoever hides in it comes out. */
  removeSpot(id: SpotId): void {
    handleOf(this).remove_spot(id);
  }

  /** Marks a rectangle as a zone, such as `"public"`. A behaviour says in which kinds of zone a disguise passes. */
  addZone(kind: string, corner: Vec2, opposite: Vec2): ZoneId {
    return handleOf(this).add_zone(this[FLOOR], kind, corner, opposite);
  }

  /** Removes a zone. */
  removeZone(id: ZoneId): void {
    handleOf(this).remove_zone(id);
  }

  // Floors and links

  /** Adds a floor with coordinates of its own, and gives its number. Only links lead to it. */
  addFloor(grid: Grid): number {
    return handleOf(this).add_floor(gridArgument(grid));
  }

  /** The numbers of all floors. There is always the ground floor, 0. */
  floors(): number[] {
    return handleOf(this).floors();
  }

  /**
   * The same world, with every position and cell in your calls taken to be on that floor. Whatever you move through it
   * changes to that floor. Its `doors`, `grid`, `shapes` and the like are that floor's. Freeing it does nothing.
   *
   * Without this, calls are about the ground floor, and whatever you move stays on the floor where it is.
   */
  onFloor(floor: number): World {
    handleOf(this).check_floor(floor);
    const view: World = Object.create(World.prototype);
    view[SLOT] = this[SLOT];
    view[FLOOR] = floor;
    view.free = () => undefined;
    return view;
  }

  /** Joins two cells. When an agent reaches one end, the event `linkEntered` asks you to carry it to the other. */
  addLink(link: LinkDef): LinkId {
    return handleOf(this).add_link(this[FLOOR], link);
  }

  /** Opens or shuts a link. An agent that is on it already still comes out at its end. */
  setLinkOpen(id: LinkId, isOpen: boolean): void {
    handleOf(this).set_link_open(id, isOpen);
  }

  /** Removes a link. */
  removeLink(id: LinkId): void {
    handleOf(this).remove_link(id);
  }

  /** The link with that id, unless it has been removed. */
  link(id: LinkId): Link | undefined {
    return handleOf(this).link(id);
  }

  /** The links of all floors. */
  links(): Link[] {
    return handleOf(this).links();
  }

  // Saves, rollback and recordings

  /** Everything in the world, with an attachment of your own. It opens in every later release, from any language. */
  save(attachment: Uint8Array = new Uint8Array()): Uint8Array<ArrayBuffer> {
    return handleOf(this).save(attachment);
  }

  /** The world that was saved, and the attachment. It goes on exactly as the original would, with the same ids. */
  static load(bytes: Uint8Array): { world: World; attachment: Uint8Array<ArrayBuffer> } {
    const { handle, attachment } = wasm().load_world(bytes);
    return { world: wrap(World, handle), attachment };
  }

  /** A snapshot, for rollback. It shares the map's memory with this world, and has no events. */
  clone(): World {
    return wrap(World, handleOf(this).copy());
  }

  /** Becomes a copy of `source`, in the buffers that it already has. Keep a ring of worlds, and copy both ways. */
  copyFrom(source: World): void {
    const [to, from] = [handleOf(this), worldArgument(source, "source")];
    if (to !== from) to.copy_from(from);
  }

  /** A hash of everything that can affect the future, the same on every platform. */
  checksum(): bigint {
    return handleOf(this).checksum();
  }

  /** Records every call from now on, in place of any recording so far. A rollback takes the recording back too. */
  startRecording(): void {
    handleOf(this).start_recording();
  }

  /** Ends the recording and drops it. */
  stopRecording(): void {
    handleOf(this).stop_recording();
  }

  /** A copy of what has been recorded so far, if it is recording. */
  recording(): Recording | undefined {
    const handle = handleOf(this).recording();
    return handle && wrap(Recording, handle);
  }

  // Debug shapes

  /** Every layer of debug shapes, in drawing order. */
  static overlays(): Overlay[] {
    return wasm().overlays();
  }

  /** One layer of debug shapes, the lowest first. */
  shapes(overlay: Overlay, options: ShapeOptions = {}): Shape[] {
    return handleOf(this).shapes(this[FLOOR], overlay, options);
  }
}

/** @internal */
export function worldArgument(world: unknown, name = "world"): WorldHandle {
  return argument(world, World, name, "a World");
}
