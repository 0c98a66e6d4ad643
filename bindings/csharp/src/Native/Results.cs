using System;
using System.Runtime.InteropServices;
using System.Text;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep.Native
{
    /// <summary>Turns what the C library returns into exceptions, strings and arrays.</summary>
    internal static unsafe class Results
    {
        public static void Check(WkResult result)
        {
            if (result != WkResult.Ok)
            {
                throw Failure(result, null);
            }
        }

        /// <summary>It must be called before the next call of the library on this thread.</summary>
        public static WatchkeepException Failure(WkResult result, Exception? cause)
        {
            string message = Text(wk_last_error());
            return new WatchkeepException((ErrorCode)result, cause == null ? message : $"{message}: {cause.Message}", cause);
        }

        public static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        public static string? TextOrNull(byte* text) => text == null ? null : Text(text);

        /// <summary>Copies a buffer, and destroys it.</summary>
        public static byte[] TakeBytes(WkBuffer buffer)
        {
            try
            {
                return new ReadOnlySpan<byte>(buffer.data, checked((int)buffer.size)).ToArray();
            }
            finally
            {
                Check(wk_buffer_destroy(buffer));
            }
        }

        public static string TakeText(WkBuffer buffer) => Encoding.UTF8.GetString(TakeBytes(buffer));

        public static string? TakeTextUnlessEmpty(WkBuffer buffer) =>
            TakeText(buffer) is { Length: > 0 } text ? text : null;
    }
}
