using System;
using System.Collections.Generic;
using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Joins two cells. Paths, sound and hunts follow the link, and <see cref="EventKind.LinkEntered"/> asks you to
        /// carry a body across.
        /// </summary>
        public LinkId AddLink(LinkDef def)
        {
            using var arena = Arena.Open();
            WkLinkDef native = LinkDef.ToNative(def, arena);
            WkLinkId link;
            Handle.Check(wk_world_add_link(Id, &native, &link));
            return link;
        }

        /// <summary>Adds a spot. Every agent knows where it is, and whether it is free.</summary>
        public SpotId AddSpot(SpotDef def)
        {
            using var arena = Arena.Open();
            WkSpotDef native = (def ?? throw new ArgumentNullException(nameof(def))).ToNative(arena);
            WkSpotId spot;
            Handle.Check(wk_world_add_spot(Id, &native, &spot));
            return spot;
        }

        /// <summary>Removes a spot. Its users' tasks are cancelled, and whoever hides in it comes out.</summary>
        public void RemoveSpot(SpotId spot) => Handle.Check(wk_world_remove_spot(Id, spot));

        /// <summary>Opens or shuts a link. An agent that is on it already still comes out at its end.</summary>
        public void SetLinkOpen(LinkId link, bool isOpen) => Handle.Check(wk_world_set_link_open(Id, link, isOpen));

        /// <summary>Removes a link.</summary>
        public void RemoveLink(LinkId link) => Handle.Check(wk_world_remove_link(Id, link));

        /// <summary>Reads a link.</summary>
        public Link Link(LinkId link)
        {
            WkLink native;
            Handle.Check(wk_world_link(Id, link, &native));
            return new Link(native, Handle);
        }

        /// <summary>The links of all floors.</summary>
        public List<Link> Links(List<Link>? into = null)
        {
            var room = Room<WkLink>.OfThread;
            while (room.Grew(wk_world_links(Id, room.Items, room.Capacity, room.Count), Handle)) { }
            return room.ToList(into, Handle, static (link, owner) => new Link(link, owner));
        }

        /// <summary>
        /// Adds something round that you move, such as a barrel. Bodies steer round it. It blocks neither sight nor
        /// sound.
        /// </summary>
        public ObstacleId AddObstacle(Vector2 position, float radius)
        {
            WkObstacleId obstacle;
            Handle.Check(wk_world_add_obstacle(Id, position, radius, &obstacle));
            return obstacle;
        }

        /// <summary>Reports where an obstacle is.</summary>
        public void SetObstaclePosition(ObstacleId obstacle, Vector2 position) =>
            Handle.Check(wk_world_set_obstacle_position(Id, obstacle, position));

        /// <summary>Removes an obstacle.</summary>
        public void RemoveObstacle(ObstacleId obstacle) => Handle.Check(wk_world_remove_obstacle(Id, obstacle));

        /// <summary>The floor's obstacles.</summary>
        public List<Obstacle> Obstacles(List<Obstacle>? into = null)
        {
            var room = Room<WkObstacle>.OfThread;
            while (room.Grew(wk_world_obstacles(Id, room.Items, room.Capacity, room.Count), Handle)) { }
            return room.ToList(into, Handle, static (obstacle, _) => new Obstacle(obstacle));
        }

        /// <summary>
        /// Marks a rectangle as a zone of that kind, such as "public". A behaviour says in which kinds a disguise
        /// passes.
        /// </summary>
        public ZoneId AddZone(string kind, Vector2 corner, Vector2 opposite)
        {
            using var arena = Arena.Open();
            WkZoneId zone;
            Handle.Check(wk_world_add_zone(Id, arena.Text(kind, nameof(kind)), corner, opposite, &zone));
            return zone;
        }

        /// <summary>Removes a zone.</summary>
        public void RemoveZone(ZoneId zone) => Handle.Check(wk_world_remove_zone(Id, zone));
    }
}
