using System.Collections.Generic;
using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>The settings of a new agent. The world copies them, so one can serve for many agents.</summary>
    public sealed unsafe class AgentDef
    {
        private WkAgentDef native;

        /// <summary>An agent with that behaviour, at that position.</summary>
        public AgentDef(Behavior behavior, Vector2 position)
        {
            WkAgentDef defaults;
            Results.Check(wk_init_agent_def(&defaults, (nuint)sizeof(WkAgentDef)));
            native = defaults;
            (Behavior, Position) = (behavior, position);
        }

        /// <summary>What it does.</summary>
        public Behavior Behavior { get; set; }

        /// <summary>Where it starts. That cell becomes its <c>post</c>.</summary>
        public Vector2 Position { get; set; }

        /// <summary>The way that it faces at first, and at its post. With null it faces down.</summary>
        public Vector2? Facing { get; set; }

        /// <summary>Its patrol route. After the last waypoint comes the first again.</summary>
        public IList<Waypoint> Route { get; } = new List<Waypoint>();

        /// <summary>The places that its behaviour names. Of several with one name, it goes to the nearest.</summary>
        public IList<Place> Places { get; } = new List<Place>();

        /// <summary>What other agents can see it as.</summary>
        public string? Kind { get; set; }

        /// <summary>What the debugger calls it.</summary>
        public string? Name { get; set; }

        /// <summary>A number of your own, to find its body by.</summary>
        public ulong Tag { get => native.tag; set => native.tag = value; }

        /// <summary>Bit n is set if it has key n.</summary>
        public ulong Keys { get => native.keys; set => native.keys = value; }

        /// <summary>It ignores the targets and noises of its own team.</summary>
        public int Team { get => (int)native.team; set => native.team = Numbers.Unsigned(value, nameof(Team)); }

        /// <summary>Those with whom it shares news and hunts.</summary>
        public int? Squad
        {
            get => Numbers.OrNull(native.squad);
            set => native.squad = Numbers.OrNone(value, nameof(Squad));
        }

        /// <summary>Whether it reports to its squad by radio. Otherwise it shouts.</summary>
        public bool HasRadio { get => native.has_radio; set => native.has_radio = value; }

        /// <summary>Whether it sees only what you give to <see cref="World.ReportSighting"/>.</summary>
        public bool IsSightedByHost { get => native.is_sighted_by_host; set => native.is_sighted_by_host = value; }

        internal WkAgentDef ToNative(Arena arena)
        {
            WkAgentDef result = native;
            result.behavior = Behavior.IdOf(Behavior);
            result.position = Position;
            result.facing = Facing.GetValueOrDefault();
            result.kind = arena.TextOrNull(Kind, nameof(Kind));
            result.name = arena.TextOrNull(Name, nameof(Name));
            result.route_count = (nuint)Route.Count;
            result.route = arena.Allocate<WkWaypoint>((int)result.route_count);
            for (int index = 0; index < (int)result.route_count; index++)
            {
                result.route[index] = Route[index].ToNative();
            }
            result.place_count = (nuint)Places.Count;
            result.places = arena.Allocate<WkPlace>((int)result.place_count);
            for (int index = 0; index < (int)result.place_count; index++)
            {
                result.places[index] = Places[index].ToNative(arena);
            }
            return result;
        }
    }
}
