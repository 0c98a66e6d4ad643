using System;
using System.Collections.Generic;
using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>
    /// A map of square cells. Worlds and pathfinders take copies, so you may dispose of it once they exist.
    /// </summary>
    public sealed unsafe class Grid : IDisposable
    {
        private readonly Handle handle;

        /// <summary>
        /// A grid of up to 4096 cells each way. Give all cells in reading order, or none for open floor.
        /// </summary>
        public Grid(int width, int height, ReadOnlySpan<Terrain> cells = default)
            : this(Create(width, height, cells))
        {
        }

        internal Grid(WkGridId id)
        {
            handle = new Handle(id.value, nameof(Grid),
                static value => wk_grid_destroy(new WkGridId { value = value }));
            WkCell size;
            handle.Check(wk_grid_size(id, &size));
            (Width, Height) = (size.x, size.y);
        }

        /// <summary>The number of columns.</summary>
        public int Width { get; }

        /// <summary>The number of rows.</summary>
        public int Height { get; }

        private WkGridId Id => new WkGridId { value = handle.Id };

        /// <summary>What a cell is made of. Outside the grid is wall.</summary>
        public Terrain Terrain(Cell cell)
        {
            ushort code;
            handle.Check(wk_grid_terrain(Id, cell, &code));
            return new Terrain(code);
        }

        /// <summary>Changes a cell.</summary>
        public void Set(Cell cell, Terrain terrain) => handle.Check(wk_grid_set(Id, cell, terrain.Code));

        /// <summary>
        /// Changes every cell that a shape passes through. The cell size is a cell's width in the shape's units.
        /// </summary>
        public void Fill(Collider shape, float cellSize, Terrain terrain)
        {
            using var arena = Arena.Open();
            WkCollider native = Collider.ToNative(shape, arena);
            handle.Check(wk_grid_fill(Id, &native, cellSize, terrain.Code));
        }

        /// <summary>Whether a path leads from one cell to the other. It takes no search.</summary>
        public bool CanReach(Cell from, Cell to)
        {
            WkBool canReach;
            handle.Check(wk_grid_can_reach(Id, from, to, &canReach));
            return canReach;
        }

        /// <summary>Whether two cells see each other.</summary>
        public bool LineOfSight(Cell from, Cell to)
        {
            WkBool isClear;
            handle.Check(wk_grid_line_of_sight(Id, from, to, &isClear));
            return isClear;
        }

        /// <summary>
        /// The cells in sight within a radius, in reading order. The degrees are the full angle of a cone round the
        /// facing.
        /// </summary>
        public List<Cell> FieldOfView(Cell viewer, float radius, Vector2 facing = default, float degrees = 360,
            List<Cell>? into = null)
        {
            var room = Room<WkCell>.OfThread;
            while (room.Grew(
                wk_grid_field_of_view(Id, viewer, radius, facing, degrees, room.Items, room.Capacity, room.Count), handle))
            {
            }
            return room.ToList<Cell>(into, handle, static (cell, _) => cell);
        }

        /// <summary>Frees the grid.</summary>
        public void Dispose() => handle.Dispose();

        /// <summary>The caller must keep the grid alive until the id has been used.</summary>
        internal static WkGridId IdOf(Grid grid) => (grid ?? throw new ArgumentNullException(nameof(grid))).Id;

        private static WkGridId Create(int width, int height, ReadOnlySpan<Terrain> cells)
        {
            var (columns, rows) = (Numbers.Unsigned(width, nameof(width)), Numbers.Unsigned(height, nameof(height)));
            WkGridId id;
            fixed (Terrain* first = &Spans.First(cells))
            {
                Results.Check(wk_grid_create(columns, rows, (ushort*)first, (nuint)cells.Length, &id));
            }
            return id;
        }
    }
}
