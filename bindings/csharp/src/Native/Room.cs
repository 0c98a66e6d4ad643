using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Watchkeep.Native
{
    /// <summary>
    /// Unmanaged memory into which the library writes a list. Each thread keeps one for each type of item.
    /// Make the call again for as long as <see cref="Grew"/> is true, and then copy the items.
    /// </summary>
    internal sealed unsafe class Room<T>
        where T : unmanaged
    {
        private const int FirstCapacity = 16;

        [ThreadStatic]
        private static Room<T>? ofThread;

        private Room()
        {
            Count = (nuint*)Marshal.AllocHGlobal(sizeof(nuint));
            Items = (T*)Marshal.AllocHGlobal(FirstCapacity * sizeof(T));
        }

        ~Room()
        {
            Marshal.FreeHGlobal((IntPtr)Items);
            Marshal.FreeHGlobal((IntPtr)Count);
        }

        public static Room<T> OfThread => ofThread ??= new Room<T>();

        public T* Items { get; private set; }

        public nuint Capacity { get; private set; } = FirstCapacity;

        public nuint* Count { get; }

        /// <summary>Makes more room if the call lacked it, and throws if it failed for another reason.</summary>
        public bool Grew(WkResult result, Handle owner)
        {
            if (result != WkResult.ShortBuffer)
            {
                owner.Check(result);
                return false;
            }
            nuint capacity = *Count + (*Count / 2);
            Items = (T*)Marshal.ReAllocHGlobal((IntPtr)Items, checked((nint)capacity * sizeof(T)));
            Capacity = capacity;
            return true;
        }

        /// <summary>Converts the items into the caller's list, or a new one.</summary>
        public List<TItem> ToList<TItem>(List<TItem>? into, Handle owner, Func<T, Handle, TItem> convert)
        {
            into ??= new List<TItem>((int)*Count);
            into.Clear();
            for (nuint index = 0; index < *Count; index++)
            {
                into.Add(convert(Items[index], owner));
            }
            GC.KeepAlive(owner);
            return into;
        }

        /// <summary>Converts the items into an array, which is replaced if it is too short.</summary>
        public ReadOnlySpan<TItem> ToSpan<TItem>(ref TItem[] array, Handle owner, Func<T, Handle, TItem> convert)
        {
            int count = (int)*Count;
            if (array.Length < count)
            {
                array = new TItem[count * 2];
            }
            for (int index = 0; index < count; index++)
            {
                array[index] = convert(Items[index], owner);
            }
            return new ReadOnlySpan<TItem>(array, 0, count);
        }
    }
}
