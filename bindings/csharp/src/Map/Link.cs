using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>A link of a world.</summary>
    public readonly unsafe struct Link
    {
        private readonly WkLink native;
        private readonly Handle owner;

        internal Link(in WkLink native, Handle owner) => (this.native, this.owner) = (native, owner);

        /// <summary>Its id.</summary>
        public LinkId Id => native.id;

        /// <summary>The kind that it was given.</summary>
        public string? Kind => owner.Text(native.kind) is { Length: > 0 } kind ? kind : null;

        /// <summary>One end.</summary>
        public Cell From => native.from;

        /// <summary>The other end.</summary>
        public Cell To => native.to;

        /// <summary>The floor of <see cref="From"/>.</summary>
        public int FromFloor => (int)native.from_floor;

        /// <summary>The floor of <see cref="To"/>.</summary>
        public int ToFloor => (int)native.to_floor;

        /// <summary>The key that it needs.</summary>
        public int? Key => Numbers.OrNull(native.key);

        /// <summary>Whether it leads only from <see cref="From"/> to <see cref="To"/>.</summary>
        public bool IsOneWay => native.is_one_way;

        /// <summary>A link that has been shut passes neither agents nor sound.</summary>
        public bool IsOpen => native.is_open;
    }
}
