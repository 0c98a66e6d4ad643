using System.Numerics;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>An argument of a task, or a property of a map's object.</summary>
    public readonly struct NamedValue
    {
        internal unsafe NamedValue(in WkValue native, Handle owner)
        {
            Name = owner.Text(native.name);
            Kind = (ValueKind)native.kind;
            Number = Kind is ValueKind.Number or ValueKind.Flag ? native.number : null;
            Text = owner.TextOrNull(native.text);
            Point = Kind == ValueKind.Point ? native.point : (Vector2?)null;
        }

        /// <summary>Its name.</summary>
        public string Name { get; }

        /// <summary>Which of the other properties holds it.</summary>
        public ValueKind Kind { get; }

        /// <summary>A number, or a flag as 0 or 1.</summary>
        public double? Number { get; }

        /// <summary>A text, or the id of a map's object.</summary>
        public string? Text { get; }

        /// <summary>A point, in cells.</summary>
        public Vector2? Point { get; }
    }
}
