using System;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>The settings of a link: stairs, a ladder, a vent, a lift or a teleporter.</summary>
    public sealed unsafe class LinkDef
    {
        private WkLinkDef native;

        /// <summary>A link that joins two cells both ways.</summary>
        public LinkDef(Cell from, Cell to)
        {
            WkLinkDef defaults;
            Results.Check(wk_init_link_def(&defaults, (nuint)sizeof(WkLinkDef)));
            native = defaults;
            (From, To) = (from, to);
        }

        /// <summary>Such as "ladder". A behaviour with a list of <c>links</c> takes only those kinds.</summary>
        public string? Kind { get; set; }

        /// <summary>One end.</summary>
        public Cell From { get => native.from; set => native.from = value; }

        /// <summary>The other end.</summary>
        public Cell To { get => native.to; set => native.to = value; }

        /// <summary>
        /// The floor of <see cref="From"/>. Null is the floor that the call is about. Give both floors or neither.
        /// </summary>
        public int? FromFloor
        {
            get => Numbers.OrNull(native.from_floor);
            set => native.from_floor = Numbers.OrNone(value, nameof(FromFloor));
        }

        /// <summary>The floor of <see cref="To"/>.</summary>
        public int? ToFloor
        {
            get => Numbers.OrNull(native.to_floor);
            set => native.to_floor = Numbers.OrNone(value, nameof(ToFloor));
        }

        /// <summary>What it costs a path, from 1 to 255.</summary>
        public int Cost { get => (int)native.cost; set => native.cost = Numbers.Unsigned(value, nameof(Cost)); }

        /// <summary>Only an agent with this key takes it.</summary>
        public int? Key { get => Numbers.OrNull(native.key); set => native.key = Numbers.OrNone(value, nameof(Key)); }

        /// <summary>Sound passes it as one step plus this many cells, or with null not at all.</summary>
        public int? Muffling
        {
            get => Numbers.OrNull(native.muffling);
            set => native.muffling = Numbers.OrNone(value, nameof(Muffling));
        }

        /// <summary>Whether it leads only from <see cref="From"/> to <see cref="To"/>.</summary>
        public bool IsOneWay { get => native.is_one_way; set => native.is_one_way = value; }

        /// <summary>Whether any number of agents may be on it at once.</summary>
        public bool IsWide { get => native.is_wide; set => native.is_wide = value; }

        internal static WkLinkDef ToNative(LinkDef def, Arena arena)
        {
            WkLinkDef result = (def ?? throw new ArgumentNullException(nameof(def))).native;
            result.kind = arena.TextOrNull(def.Kind, nameof(Kind));
            return result;
        }
    }
}
