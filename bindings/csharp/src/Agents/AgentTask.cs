using System.Numerics;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>An action that an agent has asked you to carry out, such as a shot or an animation.</summary>
    public readonly unsafe struct AgentTask
    {
        private readonly WkTask native;
        private readonly Handle owner;

        internal AgentTask(in WkTask native, Handle owner) => (this.native, this.owner) = (native, owner);

        /// <summary>What to give to <see cref="World.FinishTask"/>.</summary>
        public TaskId Id => native.id;

        /// <summary>Its name in the behaviour file.</summary>
        public string Name => owner.Text(native.name);

        /// <summary>Its arguments there, in alphabetical order.</summary>
        public NamedValues Args => owner.Args(native.args, native.arg_count);

        /// <summary>Whom it is about.</summary>
        public Subject? Target => native.target.OrNull;

        /// <summary>The spot whose task it is.</summary>
        public SpotId? Spot => native.spot.OrNull;

        /// <summary>Where the agent last saw that target, or the place of its top lead or spot.</summary>
        public Vector2? Position => native.has_position ? native.position : (Vector2?)null;

        /// <summary>The floor of that position, or else the agent's own.</summary>
        public int Floor => (int)native.floor;
    }
}
