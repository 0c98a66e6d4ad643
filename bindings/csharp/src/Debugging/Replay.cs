using System;
using System.Collections.Generic;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>A recording that is being played again, to see what agents did and why.</summary>
    public sealed unsafe class Replay : IDisposable
    {
        private readonly Handle handle;

        private Replay(WkReplayId id) =>
            handle = new Handle(id.value, nameof(Replay),
                static value => wk_replay_destroy(new WkReplayId { value = value }));

        /// <summary>The tick that it is at.</summary>
        public long Tick => (long)Read().tick;

        /// <summary>The tick after which the recording began.</summary>
        public long FirstTick => (long)Read().first_tick;

        /// <summary>The last tick that was recorded.</summary>
        public long LastTick => (long)Read().last_tick;

        /// <summary>The first tick in which agents act differently from when they were recorded.</summary>
        public long? DivergedAt => Read().diverged_at is > 0 and ulong tick ? (long)tick : null;

        /// <summary>The world's checksum at the end.</summary>
        public ulong EndChecksum => Read().end_checksum;

        private WkReplayId Id => new WkReplayId { value = handle.Id };

        /// <summary>
        /// Creates a replay at its start. This plays the recording once, which takes about as long as its ticks did.
        /// </summary>
        public static Replay Load(ReadOnlySpan<byte> bytes) => Load(bytes, out _);

        /// <summary>Creates a replay at its start, and gives back your own bytes.</summary>
        public static Replay Load(ReadOnlySpan<byte> bytes, out byte[] attachment)
        {
            WkReplayId id;
            WkBuffer own;
            fixed (byte* first = &Spans.First(bytes))
            {
                Results.Check(wk_replay_load(first, (nuint)bytes.Length, &id, &own));
            }
            var replay = new Replay(id);
            attachment = Results.TakeBytes(own);
            return replay;
        }

        /// <summary>Goes to that tick, or the nearest that the recording holds.</summary>
        public void Seek(long tick) => handle.Check(wk_replay_seek(Id, (ulong)Math.Max(tick, 0)));

        /// <summary>
        /// Creates a snapshot of the world just after the current tick's step. You can draw it, or play on from there.
        /// </summary>
        public World World()
        {
            WkWorldId world;
            handle.Check(wk_replay_world(Id, &world));
            return new World(world);
        }

        /// <summary>Every agent that is there in some tick.</summary>
        public List<AgentId> Agents()
        {
            var room = Room<WkAgentId>.OfThread;
            while (room.Grew(wk_replay_agents(Id, room.Items, room.Capacity, room.Count), handle)) { }
            return room.ToList<AgentId>(null, handle, static (agent, _) => agent);
        }

        /// <summary>
        /// Why an agent does what it does in the current tick. The summary comes first, and the causes newest first.
        /// </summary>
        public List<Fact> Why(AgentId agent)
        {
            var room = Room<WkFact>.OfThread;
            while (room.Grew(wk_replay_why(Id, agent, room.Items, room.Capacity, room.Count), handle)) { }
            return room.ToList(null, handle, static (fact, _) => new Fact(fact));
        }

        /// <summary>
        /// Each rule that could have put an agent in that state in the current tick, with what failed. There are none
        /// if it is in that state.
        /// </summary>
        public List<Fact> WhyNot(AgentId agent, string state)
        {
            using var arena = Arena.Open();
            byte* name = arena.Text(state, nameof(state));
            var room = Room<WkFact>.OfThread;
            while (room.Grew(wk_replay_why_not(Id, agent, name, room.Items, room.Capacity, room.Count), handle)) { }
            return room.ToList(null, handle, static (fact, _) => new Fact(fact));
        }

        /// <summary>
        /// What an agent noticed, was told and did over the whole recording, as causes, the oldest first.
        /// </summary>
        public List<Fact> Timeline(AgentId agent)
        {
            var room = Room<WkFact>.OfThread;
            while (room.Grew(wk_replay_timeline(Id, agent, room.Items, room.Capacity, room.Count), handle)) { }
            return room.ToList(null, handle, static (fact, _) => new Fact(fact));
        }

        /// <summary>Frees the replay.</summary>
        public void Dispose() => handle.Dispose();

        private WkReplay Read()
        {
            WkReplay replay;
            handle.Check(wk_replay_get(Id, &replay));
            return replay;
        }
    }
}
