using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>A link that a path takes.</summary>
    public readonly struct PathLink
    {
        private readonly WkPathLink native;

        internal PathLink(in WkPathLink native) => this.native = native;

        /// <summary>The link.</summary>
        public LinkId Link => native.link;

        /// <summary>The index of the cell at which the path enters it. The next cell is its other end.</summary>
        public int Index => (int)native.index;
    }
}
