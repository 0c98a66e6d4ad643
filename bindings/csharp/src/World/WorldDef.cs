using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>The settings of a world.</summary>
    public sealed unsafe class WorldDef
    {
        private WkWorldDef native;

        /// <summary>A world on that grid. With none, the world is open and nothing blocks sight.</summary>
        public WorldDef(Grid? grid = null)
        {
            WkWorldDef defaults;
            Results.Check(wk_init_world_def(&defaults, (nuint)sizeof(WkWorldDef)));
            (native, Grid) = (defaults, grid);
        }

        /// <summary>The ground floor, which the world copies.</summary>
        public Grid? Grid { get; set; }

        /// <summary>The seed of the agents' random numbers.</summary>
        public ulong Seed { get => native.seed; set => native.seed = value; }

        /// <summary>Without a grid, x and y repeat after these distances. At 0, the default, they do not.</summary>
        public Vector2 Wrap { get => native.wrap; set => native.wrap = value; }

        /// <summary>How wide a cell is in your units, from 0.001 to 10,000. The default is 1.</summary>
        public float CellSize { get => native.cell_size; set => native.cell_size = value; }

        /// <summary>How long a tick lasts. The default is 1/60.</summary>
        public float TickSeconds { get => native.tick_seconds; set => native.tick_seconds = value; }

        /// <summary>How many cells wide a tile of your map is, from 1 to 8. Behaviours measure in tiles.</summary>
        public int Subdivision
        {
            get => (int)native.subdivision;
            set => native.subdivision = Numbers.Unsigned(value, nameof(Subdivision));
        }

        /// <summary>
        /// The work that a tick may spend on paths, sound and hunts, or null for no limit. The default takes about 1.5
        /// ms.
        /// </summary>
        public int? WorkBudget
        {
            get => Numbers.OrNull(native.work_budget);
            set => native.work_budget = Numbers.OrNone(value, nameof(WorkBudget));
        }

        /// <summary>Whether you move bodies a whole cell at a time, to each <see cref="Intent.NextCell"/>.</summary>
        public bool MovesByCells { get => native.moves_by_cells; set => native.moves_by_cells = value; }

        internal WkWorldDef ToNative()
        {
            WkWorldDef result = native;
            result.grid = Grid == null ? default : Grid.IdOf(Grid);
            return result;
        }
    }
}
