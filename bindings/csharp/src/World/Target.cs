using System.Numerics;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>Something that agents can see but that has no behaviour, such as the player.</summary>
    public readonly struct Target
    {
        private readonly WkTarget native;

        internal Target(in WkTarget native) => this.native = native;

        /// <summary>Its id.</summary>
        public TargetId Id => native.id;

        /// <summary>Where it was last reported.</summary>
        public Vector2 Position => native.position;

        /// <summary>The floor that it is on.</summary>
        public int Floor => (int)native.floor;

        /// <summary>The hiding place that it is in.</summary>
        public SpotId? HidingPlace => native.hiding_place.OrNull;
    }
}
