using System.Numerics;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>Something to draw for debugging, in your units.</summary>
    public readonly struct Shape
    {
        internal unsafe Shape(in WkShape native)
        {
            Kind = (ShapeKind)native.kind;
            Color = (native.color.r, native.color.g, native.color.b, native.color.a);
            From = native.from;
            To = native.to;
            Radius = native.radius;
            Text = Results.TextOrNull(native.text);
        }

        /// <summary>What it is.</summary>
        public ShapeKind Kind { get; }

        /// <summary>Its colour in sRGB, not premultiplied.</summary>
        public (byte R, byte G, byte B, byte A) Color { get; }

        /// <summary>A corner, an end or the centre.</summary>
        public Vector2 From { get; }

        /// <summary>The other corner or end.</summary>
        public Vector2 To { get; }

        /// <summary>The radius of a disc.</summary>
        public float Radius { get; }

        /// <summary>The text of a label.</summary>
        public string? Text { get; }
    }
}
