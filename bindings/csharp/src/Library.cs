using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>Facts about the native library.</summary>
    public static unsafe class Library
    {
        /// <summary>Its version, such as "0.1.0".</summary>
        public static string Version => Results.Text(wk_version());

        /// <summary>
        /// How many worlds, grids, behaviours and so on have not yet been freed. Use it to find leaks.
        /// </summary>
        public static int ObjectCount => (int)wk_object_count();
    }
}
