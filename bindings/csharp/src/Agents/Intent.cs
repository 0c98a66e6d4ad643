using System.Numerics;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>
    /// How an agent wants its body to move. A game with physics takes the velocity, and a game on a grid the cell.
    /// </summary>
    public readonly struct Intent
    {
        private readonly WkIntent native;

        internal Intent(in WkIntent native) => this.native = native;

        /// <summary>In your units a second. A body that keeps it for one tick does not overshoot.</summary>
        public Vector2 Velocity => native.velocity;

        /// <summary>The way that it faces, of length 1.</summary>
        public Vector2 Facing => native.facing;

        /// <summary>The cell to step to now.</summary>
        public Cell? NextCell => native.has_next_cell ? native.next_cell : (Cell?)null;
    }
}
