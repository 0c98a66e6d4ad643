using System.Numerics;

namespace Watchkeep.Native
{
    /// <summary>C's one-byte bool, which keeps a struct blittable.</summary>
    internal readonly struct WkBool
    {
        private readonly byte value;

        private WkBool(bool flag) => value = flag ? (byte)1 : (byte)0;

        public static implicit operator bool(WkBool flag) => flag.value != 0;

        public static implicit operator WkBool(bool flag) => new WkBool(flag);
    }

    internal partial struct WkVec2
    {
        public static implicit operator Vector2(WkVec2 vector) => new Vector2(vector.x, vector.y);

        public static implicit operator WkVec2(Vector2 vector) => new WkVec2 { x = vector.X, y = vector.Y };
    }

    internal partial struct WkCell
    {
        public static implicit operator Cell(WkCell cell) => new Cell(cell.x, cell.y);

        public static implicit operator WkCell(Cell cell) => new WkCell { x = cell.X, y = cell.Y };
    }

    internal partial struct WkSubject
    {
        public readonly Subject? OrNull =>
            agent.OrNull is AgentId id ? new Subject(id) : target.OrNull is TargetId other ? new Subject(other) : (Subject?)null;

        public static implicit operator WkSubject(Subject subject) =>
            new WkSubject { agent = subject.Agent.GetValueOrDefault(), target = subject.Target.GetValueOrDefault() };
    }

    internal partial struct WkFloorChoice
    {
        public static WkFloorChoice Of(int? floor) =>
            new WkFloorChoice { is_given = floor.HasValue, number = Numbers.Unsigned(floor ?? 0, nameof(floor)) };
    }
}
