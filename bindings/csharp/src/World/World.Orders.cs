using System;
using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Sends an agent to an exact point, whatever its behaviour. It stays until it is released, and
        /// <see cref="EventKind.Arrived"/> comes once.
        /// </summary>
        public void SendAgent(AgentId agent, Vector2 position) =>
            Handle.Check(wk_world_send_agent(Id, agent, position));

        /// <summary>Lets an agent that was sent somewhere go where its behaviour wants again.</summary>
        public void ReleaseAgent(AgentId agent) => Handle.Check(wk_world_release_agent(Id, agent));

        /// <summary>
        /// Suspends an agent, or wakes it. A disabled agent perceives, thinks and intends nothing, but keeps its
        /// memory.
        /// </summary>
        public void SetAgentEnabled(AgentId agent, bool isEnabled) =>
            Handle.Check(wk_world_set_agent_enabled(Id, agent, isEnabled));

        /// <summary>Makes an agent enter that state in the next tick, as a rule would.</summary>
        public void SetAgentState(AgentId agent, string state)
        {
            using var arena = Arena.Open();
            Handle.Check(wk_world_set_agent_state(Id, agent, arena.Text(state, nameof(state))));
        }

        /// <summary>Gives an agent a leader to follow, or none.</summary>
        public void SetAgentLeader(AgentId agent, Subject? leader) =>
            Handle.Check(wk_world_set_agent_leader(Id, agent, leader.GetValueOrDefault()));

        /// <summary>Tells an agent of something of that kind, as if it had perceived it.</summary>
        public void AddLead(AgentId agent, string kind, Vector2 position)
        {
            using var arena = Arena.Open();
            Handle.Check(wk_world_add_lead(Id, agent, arena.Text(kind, nameof(kind)), position));
        }

        /// <summary>Makes an agent forget its leads, sightings, target and suspicion.</summary>
        public void ClearAgentMemory(AgentId agent) => Handle.Check(wk_world_clear_agent_memory(Id, agent));

        /// <summary>
        /// Multiplies an agent's sight, hearing or speed by a factor from 0 to 10, in place of any earlier one.
        /// </summary>
        public void SetAgentScale(AgentId agent, Stat stat, float factor) =>
            Handle.Check(wk_world_set_agent_scale(Id, agent, (WkStat)stat, factor));

        /// <summary>
        /// Gives an agent another behaviour. It keeps its id, memory, squad, route and places, and its state if the
        /// name exists.
        /// </summary>
        public void SetAgentBehavior(AgentId agent, Behavior behavior)
        {
            Handle.Check(wk_world_set_agent_behavior(Id, agent, Behavior.IdOf(behavior)));
            GC.KeepAlive(behavior);
        }

        /// <summary>Replaces an agent's route. It goes to the first waypoint next.</summary>
        public void SetAgentRoute(AgentId agent, ReadOnlySpan<Waypoint> route)
        {
            using var arena = Arena.Open();
            Waypoint* given = arena.Copy(route);
            WkWaypoint* native = arena.Allocate<WkWaypoint>(route.Length);
            for (int index = 0; index < route.Length; index++)
            {
                native[index] = given[index].ToNative();
            }
            Handle.Check(wk_world_set_agent_route(Id, agent, native, (nuint)route.Length));
        }

        /// <summary>Replaces an agent's places of that name, which its behaviour must declare.</summary>
        public void SetAgentPlace(AgentId agent, string name, ReadOnlySpan<Vector2> positions)
        {
            using var arena = Arena.Open();
            byte* text = arena.Text(name, nameof(name));
            Handle.Check(wk_world_set_agent_place(Id, agent, text, (WkVec2*)arena.Copy(positions),
                (nuint)positions.Length));
        }

        /// <summary>As <see cref="SetAgentPlace"/>, but each position has its own floor.</summary>
        public void SetAgentPlaceOnFloors(AgentId agent, string name, ReadOnlySpan<(int Floor, Vector2 Position)> positions)
        {
            using var arena = Arena.Open();
            byte* text = arena.Text(name, nameof(name));
            (int Floor, Vector2 Position)* given = arena.Copy(positions);
            WkFloorPosition* native = arena.Allocate<WkFloorPosition>(positions.Length);
            for (int index = 0; index < positions.Length; index++)
            {
                native[index] = new WkFloorPosition { position = given[index].Position, floor = (uint)given[index].Floor };
            }
            Handle.Check(wk_world_set_agent_place_on_floors(Id, agent, text, native, (nuint)positions.Length));
        }
    }
}
