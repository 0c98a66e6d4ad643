using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>
    /// The rules of movement for paths. A step costs what the entered cell does, times √2 on a diagonal.
    /// </summary>
    public sealed unsafe class MoverDef
    {
        private WkMoverDef native;

        /// <summary>A body of one cell that moves in eight directions.</summary>
        public MoverDef()
        {
            WkMoverDef defaults;
            Results.Check(wk_init_mover_def(&defaults, (nuint)sizeof(WkMoverDef)));
            native = defaults;
        }

        /// <summary>The body covers this many cells each way, from its top left.</summary>
        public int BodySize
        {
            get => (int)native.body_size;
            set => native.body_size = Numbers.Unsigned(value, nameof(BodySize));
        }

        /// <summary>Whether it takes no diagonal steps. Those never cut a corner.</summary>
        public bool IsFourWay { get => native.is_four_way; set => native.is_four_way = value; }

        /// <summary>
        /// The default, true, makes a pathfinder quicker to search, but larger and slower to prepare.
        /// </summary>
        public bool UsesLandmarks { get => native.uses_landmarks; set => native.uses_landmarks = value; }

        internal WkMoverDef ToNative() => native;
    }
}
