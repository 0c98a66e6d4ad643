using System.Numerics;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>One mark of a trail.</summary>
    public readonly struct Mark
    {
        private readonly WkMark native;

        internal Mark(in WkMark native) => this.native = native;

        /// <summary>Where it is.</summary>
        public Vector2 Position => native.position;

        /// <summary>It falls from 1 to 0.</summary>
        public float Strength => native.strength;
    }
}
