using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>The result of a search. <see cref="Pathfinder.Cells"/> gives the path.</summary>
    public readonly struct PathResult
    {
        private readonly WkPath native;

        internal PathResult(in WkPath native) => this.native = native;

        /// <summary>What the search found.</summary>
        public PathStatus Status => (PathStatus)native.status;

        /// <summary>The cost of the path, if there is one.</summary>
        public double? Cost => CellCount > 0 ? native.cost : null;

        /// <summary>The cells of the path, including its start and its end.</summary>
        public int CellCount => (int)native.cell_count;
    }
}
