using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>The settings of a door.</summary>
    public sealed unsafe class DoorDef
    {
        private WkDoorDef native;

        /// <summary>A shut door with no lock.</summary>
        public DoorDef()
        {
            WkDoorDef defaults;
            Results.Check(wk_init_door_def(&defaults, (nuint)sizeof(WkDoorDef)));
            native = defaults;
        }

        /// <summary>Its usual state. Agents notice when a usually shut door is left open.</summary>
        public DoorState State { get => (DoorState)native.state; set => native.state = (WkDoorState)value; }

        /// <summary>The key, from 0 to 63, that opens it when it is locked.</summary>
        public int? Key { get => Numbers.OrNull(native.key); set => native.key = Numbers.OrNone(value, nameof(Key)); }

        /// <summary>The cells that are added to the way of a sound through the shut door.</summary>
        public int Muffling
        {
            get => (int)native.muffling;
            set => native.muffling = Numbers.Unsigned(value, nameof(Muffling));
        }

        internal WkDoorDef ToNative() => native;
    }
}
