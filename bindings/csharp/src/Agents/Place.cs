using System.Numerics;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>Where one of a behaviour's <c>places</c> is.</summary>
    public struct Place
    {
        /// <summary>The place of that name, at that position.</summary>
        public Place(string name, Vector2 position)
            : this() => (Name, Position) = (name, position);

        /// <summary>Its name in the behaviour file, such as "alarm".</summary>
        public string Name { get; set; }

        /// <summary>Where it is.</summary>
        public Vector2 Position { get; set; }

        /// <summary>Null is the floor that the call is about.</summary>
        public int? Floor { get; set; }

        internal readonly unsafe WkPlace ToNative(Arena arena) =>
            new WkPlace { name = arena.Text(Name, nameof(Name)), position = Position, floor = WkFloorChoice.Of(Floor) };
    }
}
