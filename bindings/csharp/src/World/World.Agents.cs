using System;
using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    public sealed unsafe partial class World
    {
        private AgentId[] agentIds = Array.Empty<AgentId>();
        private AgentId[] awakeIds = Array.Empty<AgentId>();

        /// <summary>
        /// All agents in the order in which they were added, except that a new one fills the earliest gap. The span is
        /// overwritten when you next read this property.
        /// </summary>
        public ReadOnlySpan<AgentId> Agents
        {
            get
            {
                var room = Room<WkAgentId>.OfThread;
                while (room.Grew(wk_world_agents(Id, room.Items, room.Capacity, room.Count), Handle)) { }
                return room.ToSpan<AgentId>(ref agentIds, Handle, static (agent, _) => agent);
            }
        }

        /// <summary>
        /// The agents whose intent the last tick may have changed. In a large flock, read only these. The span is
        /// overwritten when you next read this property.
        /// </summary>
        public ReadOnlySpan<AgentId> AwakeAgents
        {
            get
            {
                var room = Room<WkAgentId>.OfThread;
                while (room.Grew(wk_world_awake_agents(Id, room.Items, room.Capacity, room.Count), Handle)) { }
                return room.ToSpan<AgentId>(ref awakeIds, Handle, static (agent, _) => agent);
            }
        }

        /// <summary>Adds an agent, which first senses and thinks in the next tick.</summary>
        public AgentId AddAgent(AgentDef def)
        {
            using var arena = Arena.Open();
            WkAgentDef native = (def ?? throw new ArgumentNullException(nameof(def))).ToNative(arena);
            WkAgentId agent;
            Handle.Check(wk_world_add_agent(Id, &native, &agent));
            GC.KeepAlive(def);
            return agent;
        }

        /// <summary>Reads an agent.</summary>
        public Agent Agent(AgentId agent)
        {
            WkAgent native;
            Handle.Check(wk_world_agent(Id, agent, &native));
            return new Agent(native, this);
        }

        /// <summary>Allocates room for so many more agents at once, which saves memory in a large crowd.</summary>
        public void ReserveAgents(int more) =>
            Handle.Check(wk_world_reserve_agents(Id, Numbers.Unsigned(more, nameof(more))));

        /// <summary>Removes an agent. Its squad takes over its work, and its task is cancelled.</summary>
        public void RemoveAgent(AgentId agent) => Handle.Check(wk_world_remove_agent(Id, agent));

        /// <summary>Reports where an agent's body is. If that is off its path, it plans again.</summary>
        public void SetAgentPosition(AgentId agent, Vector2 position) =>
            Handle.Check(wk_world_set_agent_position(Id, agent, position));

        /// <summary>Turns an agent, as when a blow spins it round.</summary>
        public void SetAgentFacing(AgentId agent, Vector2 facing) =>
            Handle.Check(wk_world_set_agent_facing(Id, agent, facing));

        /// <summary>Gives an agent a key from 0 to 63, or takes it away.</summary>
        public void SetAgentKey(AgentId agent, int key, bool hasIt) =>
            Handle.Check(wk_world_set_agent_key(Id, agent, Numbers.Unsigned(key, nameof(key)), hasIt));

        /// <summary>
        /// Answers a task, after any number of ticks. The agent's rules then find it "done" or "failed".
        /// </summary>
        public void FinishTask(TaskId task, bool succeeded) => Handle.Check(wk_world_finish_task(Id, task, succeeded));
    }
}
