using System.Collections.Generic;
using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    public sealed unsafe partial class World
    {
        /// <summary>The corners of the floor's grid. Without a grid, the box round all agents and targets.</summary>
        public (Vector2 Min, Vector2 Max) Bounds()
        {
            WkBounds bounds;
            Handle.Check(wk_world_bounds(Id, &bounds));
            return (bounds.min, bounds.max);
        }

        /// <summary>
        /// One layer's debug shapes within the bounds, the lowest first. With an agent, what others know is left out.
        /// </summary>
        public List<Shape> Shapes(Overlay overlay, (Vector2 Min, Vector2 Max) bounds, AgentId? only = null,
            List<Shape>? into = null)
        {
            var box = new WkBounds { min = bounds.Min, max = bounds.Max };
            WkAgentId agent = only.GetValueOrDefault();
            var room = Room<WkShape>.OfThread;
            while (room.Grew(
                wk_world_shapes(Id, (WkOverlay)overlay, box, agent, room.Items, room.Capacity, room.Count), Handle))
            {
            }
            return room.ToList(into, Handle, static (shape, _) => new Shape(shape));
        }
    }
}
