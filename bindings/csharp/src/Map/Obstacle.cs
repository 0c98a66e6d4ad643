using System.Numerics;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>Something round that bodies steer round.</summary>
    public readonly struct Obstacle
    {
        private readonly WkObstacle native;

        internal Obstacle(in WkObstacle native) => this.native = native;

        /// <summary>Its id.</summary>
        public ObstacleId Id => native.id;

        /// <summary>Where it was last reported.</summary>
        public Vector2 Position => native.position;

        /// <summary>Its radius, in your units.</summary>
        public float Radius => native.radius;
    }
}
