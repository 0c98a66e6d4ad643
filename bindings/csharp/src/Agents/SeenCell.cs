using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>A cell in which an agent would see a target.</summary>
    public readonly struct SeenCell
    {
        private readonly WkSeenCell native;

        internal SeenCell(in WkSeenCell native) => this.native = native;

        /// <summary>The cell.</summary>
        public Cell Cell => native.cell;

        /// <summary>Whether it would see it up close.</summary>
        public bool IsNear => native.is_near;
    }
}
