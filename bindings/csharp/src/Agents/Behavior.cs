using System;
using System.Collections.Generic;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>
    /// What an agent does: a state machine, read from TOML. Agents keep their own copies, so you may dispose of it once
    /// they exist.
    /// </summary>
    public sealed unsafe class Behavior : IDisposable
    {
        private readonly Handle handle;

        internal Behavior(WkBehaviorId id) =>
            handle = new Handle(id.value, nameof(Behavior),
                static value => wk_behavior_destroy(new WkBehaviorId { value = value }));

        /// <summary>The file's <c>name</c>.</summary>
        public string? Name => Results.TakeTextUnlessEmpty(Text(WkBehaviorText.Name));

        /// <summary>The text that it was read from. A stock behaviour's is a good start for your own.</summary>
        public string Source => Results.TakeText(Text(WkBehaviorText.Source));

        /// <summary>The state that an agent begins in.</summary>
        public string StartState => Results.TakeText(Text(WkBehaviorText.StartState));

        private WkBehaviorId Id => new WkBehaviorId { value = handle.Id };

        /// <summary>
        /// Creates a stock behaviour: "guard", "soldier", "civilian", "dog", "companion", "sentry" or "crow".
        /// </summary>
        public static Behavior Stock(string name)
        {
            using var arena = Arena.Open();
            WkBehaviorId id;
            Results.Check(wk_behavior_stock(arena.Text(name, nameof(name)), &id));
            return new Behavior(id);
        }

        /// <summary>
        /// Creates a behaviour from its text. An exception's message has the line and column of the mistake.
        /// </summary>
        /// <param name="toml">The text of the behaviour file.</param>
        /// <param name="readFile">Gives the bytes of a file that <c>extends</c> names, or null if there is none.</param>
        public static Behavior FromToml(string toml, Func<string, byte[]?>? readFile = null)
        {
            using var arena = Arena.Open();
            return Parse(new ReadOnlySpan<byte>(arena.Text(toml, nameof(toml)), Arena.ByteCount(toml, nameof(toml))),
                readFile);
        }

        /// <summary>
        /// As <see cref="FromToml"/>, from the bytes of a file in any encoding that the library reads.
        /// </summary>
        public static Behavior Parse(ReadOnlySpan<byte> bytes, Func<string, byte[]?>? readFile = null)
        {
            using var callback = new FileCallback(readFile);
            WkFiles files = callback.Files;
            WkBehaviorId id;
            fixed (byte* first = &Spans.First(bytes))
            {
                callback.Check(wk_behavior_parse(first, (nuint)bytes.Length, &files, &id));
            }
            return new Behavior(id);
        }

        /// <summary>The names of its states, in alphabetical order.</summary>
        public List<string> States() => List(WkBehaviorList.States);

        /// <summary>The names of the places that an agent must or may be given.</summary>
        public List<string> Places() => List(WkBehaviorList.Places);

        /// <summary>The names of its signals.</summary>
        public List<string> Signals() => List(WkBehaviorList.Signals);

        /// <summary>What is probably a mistake in its file, each with a line and a column.</summary>
        public List<string> Warnings() => List(WkBehaviorList.Warnings);

        /// <summary>Its state chart, for Graphviz.</summary>
        public string ToGraphviz() => Results.TakeText(Text(WkBehaviorText.Graphviz));

        /// <summary>Its state chart, for Mermaid.</summary>
        public string ToMermaid() => Results.TakeText(Text(WkBehaviorText.Mermaid));

        /// <summary>Frees the behaviour.</summary>
        public void Dispose() => handle.Dispose();

        /// <summary>The caller must keep the behaviour alive until the id has been used.</summary>
        internal static WkBehaviorId IdOf(Behavior behavior) =>
            (behavior ?? throw new ArgumentNullException(nameof(behavior))).Id;

        private WkBuffer Text(WkBehaviorText what)
        {
            WkBuffer text;
            handle.Check(wk_behavior_text(Id, what, &text));
            return text;
        }

        private List<string> List(WkBehaviorList what)
        {
            var room = Room<IntPtr>.OfThread;
            while (room.Grew(wk_behavior_list(Id, what, (byte**)room.Items, room.Capacity, room.Count), handle)) { }
            return room.ToList(null, handle, static (text, owner) => owner.Text((byte*)text));
        }
    }
}
