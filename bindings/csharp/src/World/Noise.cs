using System;
using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>A noise for agents to hear.</summary>
    public unsafe struct Noise
    {
        private WkNoiseDef native;

        /// <summary>An ordinary noise at that position.</summary>
        public Noise(Vector2 position)
            : this()
        {
            WkNoiseDef defaults;
            Results.Check(wk_init_noise_def(&defaults, (nuint)sizeof(WkNoiseDef)));
            (native, Position) = (defaults, position);
        }

        /// <summary>Where it is made.</summary>
        public Vector2 Position { get; set; }

        /// <summary>Such as "gunshot", by which behaviours tell it from other noises.</summary>
        public string? Kind { get; set; }

        /// <summary>What the debugger calls it, such as "a footstep".</summary>
        public string? Name { get; set; }

        /// <summary>Multiplies its range, from 0 to 1,000. The default is 1.</summary>
        public float Loudness { readonly get => native.loudness; set => native.loudness = value; }

        /// <summary>This team and its friends ignore it.</summary>
        public int? Team
        {
            readonly get => Numbers.OrNull(native.team);
            set => native.team = Numbers.OrNone(value, nameof(Team));
        }

        internal static WkNoiseDef ToNative(in Noise noise, Arena arena)
        {
            WkNoiseDef result = noise.native;
            if (result.size == 0)
            {
                throw new ArgumentException("Create a noise with the constructor that takes its position.", nameof(noise));
            }
            result.kind = arena.TextOrNull(noise.Kind, nameof(Kind));
            result.name = arena.TextOrNull(noise.Name, nameof(Name));
            return result;
        }
    }
}
