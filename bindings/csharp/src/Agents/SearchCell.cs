using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>A cell of a search map.</summary>
    public readonly struct SearchCell
    {
        private readonly WkChance native;

        internal SearchCell(in WkChance native) => this.native = native;

        /// <summary>The cell.</summary>
        public Cell Cell => native.cell;

        /// <summary>The chance that the target is there, from 0 to 1.</summary>
        public float Chance => native.chance;
    }
}
