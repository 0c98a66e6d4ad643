using System;
using System.Collections.Generic;

namespace Watchkeep.Native
{
    /// <summary>Owns one object of the C library, and keeps a string for each text that the object has lent.</summary>
    internal sealed unsafe class Handle : IDisposable
    {
        private readonly string typeName;
        private readonly Func<ulong, WkResult> destroy;
        private ulong id;

        // The keys are addresses. As IntPtr they would be boxed in each lookup under Mono's AOT compiler.
        private Dictionary<long, string>? texts;
        private Dictionary<long, NamedValues>? taskArgs;

        public Handle(ulong id, string typeName, Func<ulong, WkResult> destroy)
        {
            this.id = id;
            this.typeName = typeName;
            this.destroy = destroy;
        }

        ~Handle() => Release();

        /// <summary>
        /// Set while the library has locked the object and runs the game's code. A call would wait for ever.
        /// </summary>
        public bool IsLocked { get; set; }

        public ulong Id
        {
            get
            {
                ThrowIfUnusable();
                return id;
            }
        }

        public void ThrowIfUnusable()
        {
            if (id == 0)
            {
                throw new ObjectDisposedException(typeName);
            }
            if (IsLocked)
            {
                throw new InvalidOperationException($"The {typeName} cannot be used until its step has ended.");
            }
        }

        /// <summary>Throws for a failed call. It also keeps the finalizer from running during that call.</summary>
        public void Check(WkResult result)
        {
            Results.Check(result);
            GC.KeepAlive(this);
        }

        /// <summary>The string for a text that lasts as long as the object. Only its first use allocates.</summary>
        public string Text(byte* text)
        {
            ThrowIfUnusable();
            texts ??= new Dictionary<long, string>();
            if (!texts.TryGetValue((long)text, out string known))
            {
                known = Results.Text(text);
                texts.Add((long)text, known);
            }
            return known;
        }

        public string? TextOrNull(byte* text) => text == null ? null : Text(text);

        /// <summary>The same for a task's arguments.</summary>
        public NamedValues Args(WkValue* args, nuint count)
        {
            ThrowIfUnusable();
            taskArgs ??= new Dictionary<long, NamedValues>();
            if (!taskArgs.TryGetValue((long)args, out NamedValues known))
            {
                known = new NamedValues(args, count, this);
                taskArgs.Add((long)args, known);
            }
            return known;
        }

        public void Dispose()
        {
            if (id != 0)
            {
                ThrowIfUnusable();
                Release();
            }
            GC.SuppressFinalize(this);
        }

        private void Release()
        {
            // Destroying fails only for a stale id, and this is its one owner.
            _ = destroy(id);
            id = 0;
        }
    }
}
