using System;
using System.Runtime.InteropServices;

namespace Watchkeep.Native
{
    /// <summary>
    /// Debian's Mono 6.8 cannot link a call from .NET Standard code that indexes, enumerates or pins a
    /// <see cref="ReadOnlySpan{T}"/>. So this assembly reads those only through pointers from here.
    /// </summary>
    internal static class Spans
    {
        public static ref T First<T>(ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);
    }
}
