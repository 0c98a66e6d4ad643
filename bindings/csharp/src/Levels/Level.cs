using System;
using System.Collections.Generic;
using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>A map with its doors, lamps, posts and routes, from a level file, Tiled or LDtk.</summary>
    public sealed unsafe class Level : IDisposable
    {
        private readonly Handle handle;

        private Level(WkLevelId id) =>
            handle = new Handle(id.value, nameof(Level),
                static value => wk_level_destroy(new WkLevelId { value = value }));

        /// <summary>Its title.</summary>
        public string Title => handle.Text(Read().title);

        /// <summary>How many floors it has.</summary>
        public int FloorCount => (int)Read().floor_count;

        /// <summary>Give this to <see cref="WorldDef.Subdivision"/>.</summary>
        public int Subdivision => (int)Read().subdivision;

        /// <summary>A cell's width and height in the editor's pixels, if the level was imported.</summary>
        public Vector2? CellSize => (Vector2)Read().cell_size is var size && size == Vector2.Zero ? null : size;

        /// <summary>Whether the editor draws it isometrically.</summary>
        public bool IsIsometric => Read().is_isometric;

        private WkLevelId Id => new WkLevelId { value = handle.Id };

        /// <summary>Creates a level from the bytes of a level file or a Moving AI map.</summary>
        public static Level Parse(ReadOnlySpan<byte> bytes)
        {
            WkLevelId id;
            fixed (byte* first = &Spans.First(bytes))
            {
                Results.Check(wk_level_parse(first, (nuint)bytes.Length, &id));
            }
            return new Level(id);
        }

        /// <summary>Creates a level from the bytes of a Tiled map or world, or an LDtk project.</summary>
        public static Level Import(ReadOnlySpan<byte> bytes, ImportDef? def = null)
        {
            def ??= new ImportDef();
            using var arena = Arena.Open();
            using var callback = new FileCallback(def.ReadFile);
            WkImportDef native = def.ToNative(arena, callback.Files);
            WkLevelId id;
            fixed (byte* first = &Spans.First(bytes))
            {
                callback.Check(wk_level_import(first, (nuint)bytes.Length, &native, &id));
            }
            return new Level(id);
        }

        /// <summary>
        /// What was odd about the file, left out of the level, or decided without being asked for. Show these to
        /// whoever drew it.
        /// </summary>
        public List<string> Notes()
        {
            var room = Room<IntPtr>.OfThread;
            while (room.Grew(wk_level_notes(Id, (byte**)room.Items, room.Capacity, room.Count), handle)) { }
            return room.ToList(null, handle, static (text, owner) => owner.Text((byte*)text));
        }

        /// <summary>Gives a world on this level's grid its other floors, links, light, doors and lamps.</summary>
        public void Furnish(World world)
        {
            handle.Check(wk_level_furnish(Id, (world ?? throw new ArgumentNullException(nameof(world))).Id));
            GC.KeepAlive(world);
        }

        /// <summary>
        /// Adds the sentry, dog or camera of that post to a furnished world, with its facing, route, squad, keys and
        /// alarms.
        /// </summary>
        public AgentId AddSentry(World world, Cell post, Behavior behavior, int floor = 0)
        {
            WkWorldId worldId = (world ?? throw new ArgumentNullException(nameof(world))).Id;
            WkAgentId agent;
            handle.Check(wk_level_add_sentry(Id, worldId, Numbers.Unsigned(floor, nameof(floor)), post,
                Behavior.IdOf(behavior), &agent));
            GC.KeepAlive(world);
            GC.KeepAlive(behavior);
            return agent;
        }

        /// <summary>Creates a copy of the grid of one floor. Create your world on that of floor 0.</summary>
        public Grid Grid(int floor = 0)
        {
            WkGridId grid;
            handle.Check(wk_level_grid(Id, Numbers.Unsigned(floor, nameof(floor)), &grid));
            return new Grid(grid);
        }

        /// <summary>The posts, start, keys and so on of all floors.</summary>
        public List<Item> Items()
        {
            var room = Room<WkItem>.OfThread;
            while (room.Grew(wk_level_items(Id, room.Items, room.Capacity, room.Count), handle)) { }
            return room.ToList(null, handle, static (item, _) => new Item(item));
        }

        /// <summary>
        /// Converts a position in cells to the editor's pixels, for a map that is isometric, infinite or has oblong
        /// tiles.
        /// </summary>
        public Vector2 ToPixels(Vector2 cells, int floor = 0)
        {
            WkVec2 pixels;
            handle.Check(wk_level_to_pixels(Id, Numbers.Unsigned(floor, nameof(floor)), cells, &pixels));
            return pixels;
        }

        /// <summary>Converts a position in the editor's pixels to cells.</summary>
        public Vector2 ToCells(Vector2 pixels, int floor = 0)
        {
            WkVec2 cells;
            handle.Check(wk_level_to_cells(Id, Numbers.Unsigned(floor, nameof(floor)), pixels, &cells));
            return cells;
        }

        /// <summary>The objects of an imported level, in the file's order.</summary>
        public List<MapObject> Objects()
        {
            var room = Room<WkMapObject>.OfThread;
            while (room.Grew(wk_level_objects(Id, room.Items, room.Capacity, room.Count), handle)) { }
            var objects = new List<MapObject>();
            for (nuint index = 0; index < *room.Count; index++)
            {
                objects.Add(new MapObject(room.Items[index], handle, Points(index), Properties(index)));
            }
            return objects;
        }

        /// <summary>Frees the level.</summary>
        public void Dispose() => handle.Dispose();

        private List<Vector2> Points(nuint index)
        {
            var room = Room<WkVec2>.OfThread;
            while (room.Grew(wk_level_object_points(Id, index, room.Items, room.Capacity, room.Count), handle)) { }
            return room.ToList<Vector2>(null, handle, static (point, _) => point);
        }

        private NamedValues Properties(nuint index)
        {
            var room = Room<WkValue>.OfThread;
            while (room.Grew(wk_level_object_properties(Id, index, room.Items, room.Capacity, room.Count), handle)) { }
            return new NamedValues(room.Items, *room.Count, handle);
        }

        private WkLevel Read()
        {
            WkLevel level;
            handle.Check(wk_level_get(Id, &level));
            return level;
        }
    }
}
