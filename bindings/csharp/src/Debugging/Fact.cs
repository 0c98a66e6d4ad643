using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>One line of an explanation or a timeline. Its kind says which properties it uses.</summary>
    public readonly struct Fact
    {
        internal unsafe Fact(in WkFact native)
        {
            Kind = (FactKind)native.kind;
            Text = Results.Text(native.text);
            Name = Results.TextOrNull(native.name);
            Line = Kind is FactKind.Rule or FactKind.FailedRule ? (int)native.line : null;
            Tick = Kind == FactKind.Cause ? (long)native.tick : null;
            Subject = native.subject.OrNull;
            Cell = Subject.HasValue ? native.cell : (Cell?)null;
            Floor = Subject.HasValue ? (int)native.floor : null;
            Value = Kind == FactKind.Net ? Numbers.OrNull(native.value) : null;
        }

        /// <summary>Which part of the explanation it is.</summary>
        public FactKind Kind { get; }

        /// <summary>The fact in words. They are for people, and may change.</summary>
        public string Text { get; }

        /// <summary>The sort of a cause, the verdict of a glance, or the name of a net.</summary>
        public string? Name { get; }

        /// <summary>The line of a rule in the behaviour file.</summary>
        public int? Line { get; }

        /// <summary>When a cause happened.</summary>
        public long? Tick { get; }

        /// <summary>To whom a cause happened, or the target of a glance.</summary>
        public Subject? Subject { get; }

        /// <summary>Where that was.</summary>
        public Cell? Cell { get; }

        /// <summary>The floor of that cell.</summary>
        public int? Floor { get; }

        /// <summary>The value of a net's input or output.</summary>
        public float? Value { get; }
    }
}
