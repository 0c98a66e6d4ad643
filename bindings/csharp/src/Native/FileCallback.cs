using System;
using System.Runtime.InteropServices;

namespace Watchkeep.Native
{
    /// <summary>Lets the library read files through the game's function, for the length of one call.</summary>
    internal sealed unsafe class FileCallback : IDisposable
    {
        // The field keeps the delegate alive while C has a pointer to it.
        private static readonly ReadFunction Function = Read;

        private readonly Func<string, byte[]?>? readFile;
        private GCHandle self;
        private GCHandle pinnedBytes;
        private Exception? failure;

        public FileCallback(Func<string, byte[]?>? readFile)
        {
            this.readFile = readFile;
            self = GCHandle.Alloc(this);
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte ReadFunction(IntPtr context, IntPtr path, IntPtr data, IntPtr size);

        public WkFiles Files => readFile == null ? default : new WkFiles
        {
            read = (void*)Marshal.GetFunctionPointerForDelegate(Function),
            context = (void*)GCHandle.ToIntPtr(self),
        };

        /// <summary>Throws for a failed call, with whatever the game's function threw as the inner exception.</summary>
        public void Check(WkResult result)
        {
            if (result != WkResult.Ok)
            {
                throw Results.Failure(result, failure);
            }
        }

        public void Dispose()
        {
            Unpin();
            self.Free();
        }

        [MonoPInvokeCallback(typeof(ReadFunction))]
        private static byte Read(IntPtr context, IntPtr path, IntPtr data, IntPtr size)
        {
            var callback = (FileCallback)GCHandle.FromIntPtr(context).Target;
            try
            {
                callback.Unpin();
                callback.failure = null;
                if (callback.readFile!(Results.Text((byte*)path)) is not byte[] bytes)
                {
                    return 0;
                }
                callback.pinnedBytes = GCHandle.Alloc(bytes, GCHandleType.Pinned);
                *(IntPtr*)data = callback.pinnedBytes.AddrOfPinnedObject();
                *(nuint*)size = (nuint)bytes.Length;
                return 1;
            }
            catch (Exception error)
            {
                callback.failure = error;
                return 0;
            }
        }

        private void Unpin()
        {
            if (pinnedBytes.IsAllocated)
            {
                pinnedBytes.Free();
            }
        }
    }
}
