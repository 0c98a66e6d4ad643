using System;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>A distance field, or flow field, by which a crowd walks to or from the same cells.</summary>
    public sealed unsafe class DistanceField : IDisposable
    {
        private readonly Handle handle;

        /// <summary>Creates an empty field.</summary>
        public DistanceField(MoverDef? mover = null)
        {
            WkMoverDef native = (mover ?? new MoverDef()).ToNative();
            WkDistanceFieldId id;
            Results.Check(wk_distance_field_create(&native, &id));
            handle = new Handle(id.value, nameof(DistanceField),
                static value => wk_distance_field_destroy(new WkDistanceFieldId { value = value }));
        }

        private WkDistanceFieldId Id => new WkDistanceFieldId { value = handle.Id };

        /// <summary>Fills the field with the cheapest paths to the nearest goal, up to a cost of the range.</summary>
        public void Toward(Grid grid, ReadOnlySpan<Cell> goals, float range)
        {
            fixed (Cell* first = &Spans.First(goals))
            {
                handle.Check(wk_distance_field_toward(Id, Grid.IdOf(grid), (WkCell*)first, (nuint)goals.Length, range));
            }
            GC.KeepAlive(grid);
        }

        /// <summary>
        /// Fills the field with ways to flee, for the cells that a threat can reach at a cost of the range.
        /// </summary>
        public void AwayFrom(Grid grid, ReadOnlySpan<Cell> threats, float range)
        {
            fixed (Cell* first = &Spans.First(threats))
            {
                handle.Check(wk_distance_field_away_from(Id, Grid.IdOf(grid), (WkCell*)first, (nuint)threats.Length,
                    range));
            }
            GC.KeepAlive(grid);
        }

        /// <summary>The cost of the cheapest path to a goal or from a threat, or null out of range.</summary>
        public double? Distance(Cell cell) =>
            At(cell).distance is var distance && double.IsNaN(distance) ? null : distance;

        /// <summary>
        /// The cell to step to. It is null on a goal, where a fleeing agent should stay, and out of range.
        /// </summary>
        public Cell? Next(Cell cell) => At(cell) is var flow && flow.has_next ? flow.next : (Cell?)null;

        /// <summary>Frees the field.</summary>
        public void Dispose() => handle.Dispose();

        private WkFlow At(Cell cell)
        {
            WkFlow flow;
            handle.Check(wk_distance_field_at(Id, cell, &flow));
            return flow;
        }
    }
}
