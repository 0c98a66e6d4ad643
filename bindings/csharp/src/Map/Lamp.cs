using System.Numerics;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>A lamp of a world.</summary>
    public readonly struct Lamp
    {
        private readonly WkLamp native;

        internal Lamp(in WkLamp native) => this.native = native;

        /// <summary>Its id.</summary>
        public LampId Id => native.id;

        /// <summary>Where it is.</summary>
        public Vector2 Position => native.position;
    }
}
