using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>Something in a level that <see cref="Level.Furnish"/> leaves to your game.</summary>
    public readonly struct Item
    {
        private readonly WkItem native;

        internal Item(in WkItem native) => this.native = native;

        /// <summary>What it is.</summary>
        public ItemKind Kind => (ItemKind)native.kind;

        /// <summary>Where it is.</summary>
        public Cell Cell => native.cell;

        /// <summary>The floor of that cell.</summary>
        public int Floor => (int)native.floor;

        /// <summary>The other corner of a zone.</summary>
        public Cell? Opposite => Kind == ItemKind.Zone ? native.opposite : (Cell?)null;

        /// <summary>The number of a key.</summary>
        public int? Number => Kind == ItemKind.Key ? (int)native.number : null;
    }
}
