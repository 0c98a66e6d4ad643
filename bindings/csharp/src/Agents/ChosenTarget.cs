using System.Numerics;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>What an agent believes about the threat that it has committed to.</summary>
    public readonly struct ChosenTarget
    {
        private readonly WkChosenTarget native;

        internal ChosenTarget(in WkChosenTarget native) => this.native = native;

        /// <summary>Who it is.</summary>
        public Subject Subject => native.subject.OrNull.GetValueOrDefault();

        /// <summary>Where it was last seen.</summary>
        public Vector2 Position => native.position;

        /// <summary>The floor of that position.</summary>
        public int Floor => (int)native.floor;

        /// <summary>The time since it was last seen.</summary>
        public float UnseenSeconds => native.unseen_seconds;

        /// <summary>Whether the agent sees it now.</summary>
        public bool IsInSight => native.is_in_sight;
    }
}
