using System;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>What a cell is made of. The default value is floor.</summary>
    public readonly struct Terrain : IEquatable<Terrain>
    {
        // The layout of WkTerrain: the kind in the low byte, and the cost or 0 in the high one.
        private const int CostShift = 8;

        internal Terrain(int code) => Code = (ushort)code;

        /// <summary>Blocks nothing.</summary>
        public static Terrain Floor => new Terrain(WK_TERRAIN_FLOOR);

        /// <summary>Blocks movement and sight.</summary>
        public static Terrain Wall => new Terrain(WK_TERRAIN_WALL);

        /// <summary>Blocks movement but not sight, like a window or a pit.</summary>
        public static Terrain Glass => new Terrain(WK_TERRAIN_GLASS);

        /// <summary>Blocks sight but not movement, like smoke.</summary>
        public static Terrain Curtain => new Terrain(WK_TERRAIN_CURTAIN);

        /// <summary>Blocks movement, and hides whoever crouches behind it.</summary>
        public static Terrain LowWall => new Terrain(WK_TERRAIN_LOW_WALL);

        /// <summary>What entering the cell costs a path, or null if it blocks movement.</summary>
        public int? Cost => Kind is WK_TERRAIN_FLOOR or WK_TERRAIN_CURTAIN ? Math.Max(Code >> CostShift, 1) : null;

        internal ushort Code { get; }

        private ushort Kind => (byte)Code;

        private string Name => Kind switch
        {
            WK_TERRAIN_FLOOR => nameof(Floor),
            WK_TERRAIN_GLASS => nameof(Glass),
            WK_TERRAIN_CURTAIN => nameof(Curtain),
            WK_TERRAIN_LOW_WALL => nameof(LowWall),
            _ => nameof(Wall),
        };

        /// <summary>
        /// This floor or curtain with a cost for paths. The call that is given it refuses a cost above 99.
        /// </summary>
        public Terrain WithCost(int cost) => cost switch
        {
            < 1 or > byte.MaxValue => throw new ArgumentOutOfRangeException(nameof(cost), cost, "No terrain has that cost."),
            1 => new Terrain(Kind),
            _ => new Terrain(Kind | (cost << CostShift)),
        };

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Terrain left, Terrain right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Terrain left, Terrain right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Terrain other) => Code == other.Code;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Terrain other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Code;

        /// <inheritdoc/>
        public override string ToString() => Cost > 1 ? $"{Name} costing {Cost}" : Name;
    }
}
