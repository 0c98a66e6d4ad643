using System;

namespace Watchkeep
{
    /// <summary>A square of a grid, counted from 0 at the top left.</summary>
    public readonly struct Cell : IEquatable<Cell>
    {
        /// <summary>The cell in that column and row.</summary>
        public Cell(int x, int y) => (X, Y) = (x, y);

        /// <summary>The column.</summary>
        public int X { get; }

        /// <summary>The row.</summary>
        public int Y { get; }

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Cell left, Cell right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Cell left, Cell right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Cell other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Cell other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }
}
