using System;
using System.Collections.Generic;
using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>
    /// Agents, the targets that they look for, and the map that they share. In each tick, report positions, call
    /// <see cref="Step"/>, and read the events and intents. Use a world from one thread at a time.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        // A view from OnFloor has the id of its floor, and shares the handle of the whole world.
        private readonly World whole;
        private readonly WkWorldId id;
        private Dictionary<int, World>? views;

        /// <summary>Creates a world with nobody in it.</summary>
        public World(WorldDef def)
            : this(Create(def ?? throw new ArgumentNullException(nameof(def))))
        {
        }

        internal World(WkWorldId id)
        {
            Handle = new Handle(id.value, nameof(World),
                static value => wk_world_destroy(new WkWorldId { value = value }));
            (whole, this.id) = (this, id);
        }

        private World(World whole, WkWorldId id) => (Handle, this.whole, this.id) = (whole.Handle, whole, id);

        /// <summary>How many ticks have run.</summary>
        public long Tick => (long)Read().tick;

        /// <summary>How long a tick lasts.</summary>
        public float TickSeconds => Read().tick_seconds;

        /// <summary>How wide a cell is in your units.</summary>
        public float CellSize => Read().cell_size;

        /// <summary>How many cells wide a tile is.</summary>
        public int Subdivision => (int)Read().subdivision;

        /// <summary>How many floors it has. They are numbered from 0.</summary>
        public int FloorCount => (int)Read().floor_count;

        /// <summary>Whether you move bodies a whole cell at a time.</summary>
        public bool MovesByCells => Read().moves_by_cells;

        internal Handle Handle { get; }

        internal WkWorldId Id
        {
            get
            {
                Handle.ThrowIfUnusable();
                return id;
            }
        }

        /// <summary>
        /// A view of this world, through which every position and cell is on that floor. What you move through it
        /// changes to that floor. Without a view, what you move stays on its own floor, and what you add is on floor 0.
        /// </summary>
        public World OnFloor(int floor)
        {
            WkWorldId onFloor = wk_world_on_floor(Id, Numbers.Unsigned(floor, nameof(floor)));
            whole.views ??= new Dictionary<int, World>();
            if (!whole.views.TryGetValue(floor, out World view))
            {
                view = new World(whole, onFloor);
                // This throws if there is no such floor.
                view.Read();
                whole.views.Add(floor, view);
            }
            return view;
        }

        /// <summary>Adds a floor of any size, up to 64, and gives its number. Only links lead to it.</summary>
        public int AddFloor(Grid grid)
        {
            uint floor;
            Handle.Check(wk_world_add_floor(Id, Watchkeep.Grid.IdOf(grid), &floor));
            GC.KeepAlive(grid);
            return (int)floor;
        }

        /// <summary>The cell that holds a position. It may lie outside the grid.</summary>
        public Cell CellAt(Vector2 position)
        {
            WkCell cell;
            Handle.Check(wk_world_cell_at(Id, position, &cell));
            return cell;
        }

        /// <summary>The centre of a cell.</summary>
        public Vector2 CellCenter(Cell cell)
        {
            WkVec2 position;
            Handle.Check(wk_world_cell_center(Id, cell, &position));
            return position;
        }

        /// <summary>Frees the world. On a view from <see cref="OnFloor"/> it does nothing.</summary>
        public void Dispose()
        {
            if (whole == this)
            {
                Handle.Dispose();
            }
        }

        private static WkWorldId Create(WorldDef def)
        {
            WkWorldDef native = def.ToNative();
            WkWorldId created;
            Results.Check(wk_world_create(&native, &created));
            GC.KeepAlive(def);
            return created;
        }

        private WkWorld Read()
        {
            WkWorld world;
            Handle.Check(wk_world_get(Id, &world));
            return world;
        }
    }
}
