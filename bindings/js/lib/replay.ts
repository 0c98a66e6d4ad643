import { Behavior } from "./behavior.js";
import type { Cause, Explanation, FailedRule } from "./debug.js";
import type { WorldEvent } from "./events.js";
import { wasm } from "./module.js";
import { Resource, SLOT, argument, handleOf, notConstructible, wrap, type Slot } from "./resource.js";
import type { AgentId, Subject } from "./values.js";
import type { BehaviorHandle, RecordingHandle, ReplayHandle } from "./wasm/exports.js";
import { World } from "./world.js";

/** A world's start and every call that changed it. It replays with no code of your game. */
export class Recording extends Resource {
  /** @internal */
  declare [SLOT]: Slot<RecordingHandle>;

  private constructor() {
    super(notConstructible("use world.recording() or Recording.load"));
  }

  /** The recording that was saved, and the attachment. */
  static load(bytes: Uint8Array): { recording: Recording; attachment: Uint8Array<ArrayBuffer> } {
    const { handle, attachment } = wasm().load_recording(bytes);
    return { recording: wrap(Recording, handle), attachment };
  }

  /** The bytes of a `.wkrec` file, which the debugger opens, with an attachment of your own. */
  save(attachment: Uint8Array = new Uint8Array()): Uint8Array<ArrayBuffer> {
    return handleOf(this).save(attachment);
  }

  /** The world as it was when the recording began. */
  start(): World {
    return wrap(World, handleOf(this).start());
  }

  /** Whether the release that made it has the same checksums as this one. If not, it still replays. */
  get isFromThisRevision(): boolean {
    return handleOf(this).is_from_this_revision();
  }
}

/** Plays a recording again, to any tick, and explains what agents did. */
export class Replay extends Resource {
  /** @internal */
  declare [SLOT]: Slot<ReplayHandle>;

  /**
   * Plays the whole recording once, and goes back to its start. Explanations use the `nouns` for agents and targets
   * that have no name, such as `{ agent: "guard", target: "thief" }`.
   */
  constructor(recording: Recording, nouns?: { agent: string; target: string }) {
    super(wasm().new_replay(argument(recording, Recording, "recording", "a Recording"), nouns));
  }

  /** The tick after which the recording began. */
  get firstTick(): number {
    return handleOf(this).first_tick();
  }

  /** The last tick that it holds. */
  get lastTick(): number {
    return handleOf(this).last_tick();
  }

  /** The current tick. */
  get tick(): number {
    return handleOf(this).tick();
  }

  /** The first tick in which the agents acted differently from when they were recorded. */
  get divergedAt(): number | undefined {
    return handleOf(this).diverged_at();
  }

  /** The checksum of the world at the end. */
  get endChecksum(): bigint {
    return handleOf(this).end_checksum();
  }

  /** Goes to that tick, or the nearest that the recording holds. */
  seek(tick: number): void {
    handleOf(this).seek(tick);
  }

  /** A clone of the world just after the current tick's step. You can play on from there. */
  world(): World {
    return wrap(World, handleOf(this).world());
  }

  /** What happened in the current tick. */
  events(): WorldEvent[] {
    return handleOf(this).events();
  }

  /** Why an agent does what it does in the current tick. */
  why(agent: AgentId): Explanation {
    return handleOf(this).why(agent);
  }

  /** Each rule that could have put an agent in that state in the current tick, with what failed. */
  whyNot(agent: AgentId, state: string): FailedRule[] {
    return handleOf(this).why_not(agent, state);
  }

  /** What an agent noticed, was told and did over the whole recording, the oldest first. */
  timeline(agent: AgentId): Cause[] {
    return handleOf(this).timeline(agent);
  }

  /** The last name that an agent or a target was given in the recording. */
  nameOf(subject: Subject): string | undefined {
    return handleOf(this).name_of(subject);
  }

  /** Every agent that is there in some tick, with its first behaviour. */
  agents(): { id: AgentId; behavior: Behavior }[] {
    const agents: { id: AgentId; behavior: BehaviorHandle }[] = handleOf(this).agents();
    return agents.map(({ id, behavior }) => ({ id, behavior: wrap(Behavior, behavior) }));
  }
}
