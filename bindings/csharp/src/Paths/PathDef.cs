using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>The options of a search. One can serve for many searches.</summary>
    public sealed unsafe class PathDef
    {
        private WkPathDef native;

        /// <summary>A search for the goal itself, with no budget.</summary>
        public PathDef()
        {
            WkPathDef defaults;
            Results.Check(wk_init_path_def(&defaults, (nuint)sizeof(WkPathDef)));
            native = defaults;
        }

        /// <summary>Any cell within this distance of the goal will do, even behind a wall.</summary>
        public float Within { get => native.within; set => native.within = value; }

        /// <summary>The most nodes to expand.</summary>
        public int? Budget
        {
            get => Numbers.OrNull(native.budget);
            set => native.budget = Numbers.OrNone(value, nameof(Budget));
        }

        /// <summary>If the goal cannot be reached, whether to get as near as any path can.</summary>
        public bool OrPartial { get => native.or_partial; set => native.or_partial = value; }

        internal WkPathDef ToNative() => native;
    }
}
