using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Watchkeep.Native
{
    /// <summary>Unmanaged memory for the arguments of one call, so that passing them makes no garbage.</summary>
    internal readonly unsafe ref struct Arena
    {
        private static readonly UTF8Encoding Strict = new UTF8Encoding(false, throwOnInvalidBytes: true);

        [ThreadStatic]
        private static List<IntPtr>? blocksOfThread;

        private readonly List<IntPtr> blocks;

        // Earlier blocks belong to a call that is waiting for the game's callback.
        private readonly int firstBlock;

        private Arena(List<IntPtr> blocks)
        {
            this.blocks = blocks;
            firstBlock = blocks.Count;
        }

        public static Arena Open() => new Arena(blocksOfThread ??= new List<IntPtr>());

        public T* Allocate<T>(int count)
            where T : unmanaged
        {
            IntPtr block = Marshal.AllocHGlobal(checked(Math.Max(count, 1) * sizeof(T)));
            blocks.Add(block);
            return (T*)block;
        }

        public T* Copy<T>(ReadOnlySpan<T> items)
            where T : unmanaged
        {
            T* copy = Allocate<T>(items.Length);
            items.CopyTo(new Span<T>(copy, items.Length));
            return copy;
        }

        /// <summary>The text as a C string. The name is that of the argument, for an exception.</summary>
        public byte* Text(string? text, string name)
        {
            int size = ByteCount(text, name);
            byte* bytes = Allocate<byte>(size + 1);
            bytes[Strict.GetBytes(text, new Span<byte>(bytes, size))] = 0;
            return bytes;
        }

        public byte* TextOrNull(string? text, string name) => text == null ? null : Text(text, name);

        public byte** Texts(IList<string> texts, string name)
        {
            byte** all = (byte**)Allocate<IntPtr>(texts.Count);
            for (int index = 0; index < texts.Count; index++)
            {
                all[index] = Text(texts[index], name);
            }
            return all;
        }

        /// <summary>The length of a text in UTF-8. It throws for one that C would cut short or misread.</summary>
        public static int ByteCount(string? text, string name)
        {
            int nul = (text ?? throw new ArgumentNullException(name)).IndexOf('\0');
            if (nul >= 0)
            {
                throw new ArgumentException($"The text has a NUL at index {nul}.", name);
            }
            try
            {
                return Strict.GetByteCount(text);
            }
            catch (EncoderFallbackException error)
            {
                throw new ArgumentException("The text has a lone surrogate, so it is not valid Unicode.", name, error);
            }
        }

        public void Dispose()
        {
            for (int index = blocks.Count - 1; index >= firstBlock; index--)
            {
                Marshal.FreeHGlobal(blocks[index]);
                blocks.RemoveAt(index);
            }
        }
    }
}
