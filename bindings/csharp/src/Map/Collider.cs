using System;
using System.Numerics;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>
    /// A solid shape, in your units. It takes every cell that it passes through, so nothing leaks through it.
    /// </summary>
    public sealed unsafe class Collider
    {
        private readonly WkColliderKind kind;
        private readonly Vector2[] points;
        private readonly float radius;

        private Collider(WkColliderKind kind, Vector2[] points, float radius = 0) =>
            (this.kind, this.points, this.radius) = (kind, points, radius);

        /// <summary>An upright rectangle.</summary>
        public static Collider Rect(Vector2 corner, Vector2 opposite) =>
            new Collider(WkColliderKind.Rect, new[] { corner, opposite });

        /// <summary>A filled circle.</summary>
        public static Collider Circle(Vector2 center, float radius) =>
            new Collider(WkColliderKind.Circle, new[] { center }, radius);

        /// <summary>A filled polygon, which need not be convex.</summary>
        public static Collider Polygon(ReadOnlySpan<Vector2> corners) =>
            new Collider(WkColliderKind.Polygon, corners.ToArray());

        /// <summary>A line with no thickness, such as a fence.</summary>
        public static Collider Line(ReadOnlySpan<Vector2> points) =>
            new Collider(WkColliderKind.Line, points.ToArray());

        internal static WkCollider ToNative(Collider shape, Arena arena) => new WkCollider
        {
            kind = (shape ?? throw new ArgumentNullException(nameof(shape))).kind,
            points = (WkVec2*)arena.Copy<Vector2>(shape.points),
            point_count = (nuint)shape.points.Length,
            radius = shape.radius,
        };
    }
}
