using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>A door of a world.</summary>
    public readonly struct Door
    {
        private readonly WkDoor native;

        internal Door(in WkDoor native) => this.native = native;

        /// <summary>Where it is.</summary>
        public Cell Cell => native.cell;

        /// <summary>Its state when it was read.</summary>
        public DoorState State => (DoorState)native.state;

        /// <summary>The key that opens it when it is locked.</summary>
        public int? Key => Numbers.OrNull(native.key);
    }
}
