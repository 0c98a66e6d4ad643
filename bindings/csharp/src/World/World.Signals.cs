using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Sets a signal: a number on the agent's blackboard, such as its health. Its behaviour must list the name.
        /// </summary>
        public void SetAgentSignal(AgentId agent, string name, float value)
        {
            using var arena = Arena.Open();
            Handle.Check(wk_world_set_agent_signal(Id, agent, arena.Text(name, nameof(name)), value));
        }

        /// <summary>
        /// Sets a signal for every agent whose behaviour lists that name, and for those that are added later.
        /// </summary>
        public void SetSignal(string name, float value)
        {
            using var arena = Arena.Open();
            Handle.Check(wk_world_set_signal(Id, arena.Text(name, nameof(name)), value));
        }

        /// <summary>Sets a signal for the members of one squad, and for those who join later.</summary>
        public void SetSquadSignal(int squad, string name, float value)
        {
            using var arena = Arena.Open();
            Handle.Check(wk_world_set_squad_signal(Id, Numbers.Unsigned(squad, nameof(squad)),
                arena.Text(name, nameof(name)), value));
        }

        /// <summary>The value of a signal of the whole world, or null if there is none of that name.</summary>
        public float? Signal(string name)
        {
            using var arena = Arena.Open();
            float value;
            Handle.Check(wk_world_signal(Id, arena.Text(name, nameof(name)), &value));
            return Numbers.OrNull(value);
        }

        /// <summary>The value of a squad's signal, or null if there is none of that name.</summary>
        public float? SquadSignal(int squad, string name)
        {
            using var arena = Arena.Open();
            float value;
            Handle.Check(wk_world_squad_signal(Id, Numbers.Unsigned(squad, nameof(squad)),
                arena.Text(name, nameof(name)), &value));
            return Numbers.OrNull(value);
        }
    }
}
