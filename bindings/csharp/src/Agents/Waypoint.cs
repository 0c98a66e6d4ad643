using System.Numerics;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>One stop on a patrol route.</summary>
    public struct Waypoint
    {
        /// <summary>A stop at that position.</summary>
        public Waypoint(Vector2 position)
            : this() => Position = position;

        /// <summary>Any position in the cell to walk through.</summary>
        public Vector2 Position { get; set; }

        /// <summary>How long the agent waits there and looks about, up to an hour.</summary>
        public float PauseSeconds { get; set; }

        /// <summary>The way that it faces while it waits.</summary>
        public Vector2? Facing { get; set; }

        /// <summary>Null is the floor that the call is about.</summary>
        public int? Floor { get; set; }

        internal readonly WkWaypoint ToNative() => new WkWaypoint
        {
            position = Position,
            pause_seconds = PauseSeconds,
            facing = Facing.GetValueOrDefault(),
            floor = WkFloorChoice.Of(Floor),
        };
    }
}
