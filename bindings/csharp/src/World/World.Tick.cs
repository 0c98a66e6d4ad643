using System;
using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    public sealed unsafe partial class World
    {
        private Event[] events = Array.Empty<Event>();
        private ThreadsCallback? threadsCallback;

        /// <summary>The events of the last tick. The span is overwritten when you next read this property.</summary>
        public ReadOnlySpan<Event> Events
        {
            get
            {
                var room = Room<WkEvent>.OfThread;
                while (room.Grew(wk_world_events(Id, room.Items, room.Capacity, room.Count), Handle)) { }
                return room.ToSpan(ref events, Handle, static (item, owner) => new Event(item, owner));
            }
        }

        /// <summary>The work that the last tick did.</summary>
        public Counters Counters
        {
            get
            {
                WkCounters counters;
                Handle.Check(wk_world_counters(Id, &counters));
                return new Counters(counters);
            }
        }

        /// <summary>
        /// Does now the preparation that later ticks would need. Call it behind a loading screen. It never changes a
        /// result.
        /// </summary>
        public void Prepare() => Handle.Check(wk_world_prepare(Id));

        /// <summary>
        /// Advances one tick. Then read the intents and the events, move the bodies, and report where they went.
        /// </summary>
        public void Step() => Handle.Check(wk_world_step(Id));

        /// <summary>
        /// As <see cref="Step"/> and with the same results, on your threads. That pays from a few thousand agents.
        /// If your code throws, the tick is finished on this thread, and then the exception is thrown again.
        /// </summary>
        public void StepOn(IThreads threads) =>
            (threadsCallback ??= new ThreadsCallback())
                .Step(Handle, Id, threads ?? throw new ArgumentNullException(nameof(threads)));

        /// <summary>Reports where those agents are, in one call. If one is refused, none is moved.</summary>
        public void SetAgentPositions(ReadOnlySpan<AgentId> agents, ReadOnlySpan<Vector2> positions)
        {
            CheckLength(agents.Length, positions.Length, nameof(positions));
            fixed (AgentId* ids = &Spans.First(agents))
            fixed (Vector2* first = &Spans.First(positions))
            {
                Handle.Check(wk_world_set_agent_positions(Id, (WkAgentId*)ids, (WkVec2*)first, (nuint)agents.Length));
            }
        }

        /// <summary>Reads how those agents want to move, in one call.</summary>
        public void Intents(ReadOnlySpan<AgentId> agents, Span<Intent> intents)
        {
            CheckLength(agents.Length, intents.Length, nameof(intents));
            fixed (AgentId* ids = &Spans.First(agents))
            fixed (Intent* first = intents)
            {
                Handle.Check(wk_world_intents(Id, (WkAgentId*)ids, (WkIntent*)first, (nuint)agents.Length));
            }
        }

        private static void CheckLength(int agents, int length, string name)
        {
            if (agents != length)
            {
                throw new ArgumentException($"There are {agents} agents, but {length} {name}.", name);
            }
        }
    }
}
