using System;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep.Native
{
    /// <summary>Converts between C#'s signed and nullable numbers, and C's unsigned ones and sentinels.</summary>
    internal static class Numbers
    {
        public static uint Unsigned(int number, string name) =>
            number >= 0 ? (uint)number : throw new ArgumentOutOfRangeException(name, number, "It must not be negative.");

        public static uint OrNone(int? number, string name) => number is int given ? Unsigned(given, name) : WK_NONE;

        public static int? OrNull(uint number) => number == WK_NONE ? null : (int)number;

        public static float? OrNull(float number) => float.IsNaN(number) ? null : number;
    }
}
