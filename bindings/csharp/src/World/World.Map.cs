using System.Collections.Generic;
using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Creates a copy of the floor's grid as it is now, without its doors. An open world has none.
        /// </summary>
        public Grid? Grid()
        {
            WkGridId grid;
            WkResult result = wk_world_grid(Id, &grid);
            if (result == WkResult.Map)
            {
                // A missing floor has the same code as a missing grid, and this throws for the former.
                Read();
                return null;
            }
            Handle.Check(result);
            return new Grid(grid);
        }

        /// <summary>Lays a shape over the map until you remove it, as for a parked car.</summary>
        public ColliderId AddCollider(Collider shape, Terrain terrain)
        {
            using var arena = Arena.Open();
            WkCollider native = Collider.ToNative(shape, arena);
            WkColliderId collider;
            Handle.Check(wk_world_add_collider(Id, &native, terrain.Code, &collider));
            return collider;
        }

        /// <summary>Takes a shape away. What lay under it comes back.</summary>
        public void RemoveCollider(ColliderId collider) => Handle.Check(wk_world_remove_collider(Id, collider));

        /// <summary>Changes a cell of the map. A wall takes the place of any door there.</summary>
        public void SetTerrain(Cell cell, Terrain terrain) =>
            Handle.Check(wk_world_set_terrain(Id, cell, terrain.Code));

        /// <summary>Whether neither the terrain nor a shut door lies between two positions.</summary>
        public bool LineOfSight(Vector2 from, Vector2 to)
        {
            WkBool isClear;
            Handle.Check(wk_world_line_of_sight(Id, from, to, &isClear));
            return isClear;
        }

        /// <summary>
        /// Puts a door on a cell of floor, in place of any other. Without settings it is shut, and has no lock.
        /// </summary>
        public void AddDoor(Cell cell, DoorDef? def = null)
        {
            WkDoorDef native = def?.ToNative() ?? default;
            Handle.Check(wk_world_add_door(Id, cell, def == null ? null : &native));
        }

        /// <summary>The door on a cell, if there is one.</summary>
        public Door? Door(Cell cell)
        {
            WkDoor door;
            WkBool hasDoor;
            Handle.Check(wk_world_door(Id, cell, &door, &hasDoor));
            return hasDoor ? new Door(door) : null;
        }

        /// <summary>Takes a door away.</summary>
        public void RemoveDoor(Cell cell) => Handle.Check(wk_world_remove_door(Id, cell));

        /// <summary>
        /// Opens, shuts or locks a door. No key is needed: your game decides whether the player has one.
        /// </summary>
        public void SetDoorState(Cell cell, DoorState state) =>
            Handle.Check(wk_world_set_door_state(Id, cell, (WkDoorState)state));

        /// <summary>The floor's doors, in reading order.</summary>
        public List<Door> Doors(List<Door>? into = null)
        {
            var room = Room<WkDoor>.OfThread;
            while (room.Grew(wk_world_doors(Id, room.Items, room.Capacity, room.Count), Handle)) { }
            return room.ToList(into, Handle, static (door, _) => new Door(door));
        }

        /// <summary>
        /// The light that falls everywhere, from 0 to 1. The default is 1, at which lamps add nothing.
        /// </summary>
        public void SetAmbientLight(float light) => Handle.Check(wk_world_set_ambient_light(Id, light));

        /// <summary>Adds a lamp. It gives full light to half its radius, and fades from there.</summary>
        public LampId AddLamp(Vector2 position, float radius)
        {
            WkLampId lamp;
            Handle.Check(wk_world_add_lamp(Id, position, radius, &lamp));
            return lamp;
        }

        /// <summary>Moves a lamp or changes its radius. At 0 it is out.</summary>
        public void SetLamp(LampId lamp, Vector2 position, float radius) =>
            Handle.Check(wk_world_set_lamp(Id, lamp, position, radius));

        /// <summary>Removes a lamp.</summary>
        public void RemoveLamp(LampId lamp) => Handle.Check(wk_world_remove_lamp(Id, lamp));

        /// <summary>The floor's lamps.</summary>
        public List<Lamp> Lamps(List<Lamp>? into = null)
        {
            var room = Room<WkLamp>.OfThread;
            while (room.Grew(wk_world_lamps(Id, room.Items, room.Capacity, room.Count), Handle)) { }
            return room.ToList(into, Handle, static (lamp, _) => new Lamp(lamp));
        }

        /// <summary>The light at a position, from 0 to 1.</summary>
        public float LightAt(Vector2 position)
        {
            float light;
            Handle.Check(wk_world_light_at(Id, position, &light));
            return light;
        }
    }
}
