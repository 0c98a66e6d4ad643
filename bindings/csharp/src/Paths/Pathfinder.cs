using System;
using System.Collections.Generic;
using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>
    /// Finds the cheapest paths on its own copy of a grid, without a world. It keeps each path until the next search.
    /// </summary>
    public sealed unsafe class Pathfinder : IDisposable
    {
        private readonly Handle handle;

        /// <summary>Creates a pathfinder on a copy of that grid.</summary>
        public Pathfinder(Grid grid, MoverDef? mover = null)
        {
            WkMoverDef native = (mover ?? new MoverDef()).ToNative();
            WkPathfinderId id;
            Results.Check(wk_pathfinder_create(Grid.IdOf(grid), &native, &id));
            GC.KeepAlive(grid);
            handle = new Handle(id.value, nameof(Pathfinder),
                static value => wk_pathfinder_destroy(new WkPathfinderId { value = value }));
        }

        private WkPathfinderId Id => new WkPathfinderId { value = handle.Id };

        /// <summary>Searches for the cheapest path.</summary>
        public PathResult Find(Cell from, Cell to, PathDef? def = null)
        {
            WkPathDef native = def?.ToNative() ?? default;
            WkPath path;
            handle.Check(wk_pathfinder_find(Id, from, to, def == null ? null : &native, &path));
            return new PathResult(path);
        }

        /// <summary>The cells of the last path.</summary>
        public List<Cell> Cells(List<Cell>? into = null)
        {
            var room = Room<WkCell>.OfThread;
            while (room.Grew(wk_pathfinder_cells(Id, room.Items, room.Capacity, room.Count), handle)) { }
            return room.ToList<Cell>(into, handle, static (cell, _) => cell);
        }

        /// <summary>The links of the last path.</summary>
        public List<PathLink> Links(List<PathLink>? into = null)
        {
            var room = Room<WkPathLink>.OfThread;
            while (room.Grew(wk_pathfinder_links(Id, room.Items, room.Capacity, room.Count), handle)) { }
            return room.ToList(into, handle, static (link, _) => new PathLink(link));
        }

        /// <summary>
        /// The corners of the last path when it is pulled tight, for a round body of that radius. All are in cells.
        /// </summary>
        public List<Vector2> Smooth(float radius, List<Vector2>? into = null)
        {
            var room = Room<WkVec2>.OfThread;
            while (room.Grew(wk_pathfinder_smooth(Id, radius, room.Items, room.Capacity, room.Count), handle)) { }
            return room.ToList<Vector2>(into, handle, static (point, _) => point);
        }

        /// <summary>Whether a path leads from one cell to the other. It takes no search.</summary>
        public bool CanReach(Cell from, Cell to)
        {
            WkBool canReach;
            handle.Check(wk_pathfinder_can_reach(Id, from, to, &canReach));
            return canReach;
        }

        /// <summary>Changes a cell, and repairs the index round it.</summary>
        public void Set(Cell cell, Terrain terrain) => handle.Check(wk_pathfinder_set(Id, cell, terrain.Code));

        /// <summary>Finishes the work that edits have deferred, so that searches run at full speed.</summary>
        public void CatchUp() => handle.Check(wk_pathfinder_catch_up(Id));

        /// <summary>Opens or shuts a link.</summary>
        public void SetLinkOpen(LinkId link, bool isOpen) =>
            handle.Check(wk_pathfinder_set_link_open(Id, link, isOpen));

        /// <summary>Removes a link.</summary>
        public void RemoveLink(LinkId link) => handle.Check(wk_pathfinder_remove_link(Id, link));

        /// <summary>Adds a link. Paths follow it whatever its key and kind are.</summary>
        public LinkId AddLink(LinkDef def)
        {
            using var arena = Arena.Open();
            WkLinkDef native = LinkDef.ToNative(def, arena);
            WkLinkId link;
            handle.Check(wk_pathfinder_add_link(Id, &native, &link));
            return link;
        }

        /// <summary>Frees the pathfinder.</summary>
        public void Dispose() => handle.Dispose();
    }
}
