using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>
    /// The settings of a spot: a place that one agent or a pair claim and use, such as a switch, a bench or a locker.
    /// </summary>
    public sealed unsafe class SpotDef
    {
        private WkSpotDef native;

        /// <summary>A spot of that kind, for one user who stands at that position.</summary>
        public SpotDef(string kind, Vector2 position)
        {
            WkSpotDef defaults;
            Results.Check(wk_init_spot_def(&defaults, (nuint)sizeof(WkSpotDef)));
            native = defaults;
            (Kind, Position) = (kind, position);
        }

        /// <summary>What a behaviour asks for with <c>use_spot</c>.</summary>
        public string Kind { get; set; }

        /// <summary>Where its user stands.</summary>
        public Vector2 Position { get; set; }

        /// <summary>The way that its user faces.</summary>
        public Vector2? Facing { get; set; }

        /// <summary>Where the second of a pair stands.</summary>
        public Vector2? Partner { get; set; }

        /// <summary>The task that each user starts when all are in place.</summary>
        public string? Task { get; set; }

        /// <summary>Whether targets can hide in it.</summary>
        public bool IsHidingPlace { get => native.is_hiding_place; set => native.is_hiding_place = value; }

        /// <summary>How long a hunter takes to open a hiding place.</summary>
        public float OpeningSeconds { get => native.opening_seconds; set => native.opening_seconds = value; }

        internal WkSpotDef ToNative(Arena arena)
        {
            WkSpotDef result = native;
            result.kind = arena.Text(Kind, nameof(Kind));
            result.task = arena.TextOrNull(Task, nameof(Task));
            result.position = Position;
            result.facing = Facing.GetValueOrDefault();
            result.partner = Partner.GetValueOrDefault();
            result.has_partner = Partner.HasValue;
            return result;
        }
    }
}
