using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>A summary of a hunter's occupancy map: where its target could be.</summary>
    public readonly struct SearchMap
    {
        private readonly WkSearchMap native;

        internal SearchMap(in WkSearchMap native) => this.native = native;

        /// <summary>The cell of the ground floor with the highest chance.</summary>
        public Cell? Likeliest => native.has_likeliest ? native.likeliest : (Cell?)null;
    }
}
