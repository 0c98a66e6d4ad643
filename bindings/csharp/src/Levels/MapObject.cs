using System.Collections.Generic;
using System.Numerics;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>
    /// A Tiled object or an LDtk entity, whether or not the level has a use for it. Positions are in cells.
    /// </summary>
    public sealed class MapObject
    {
        internal unsafe MapObject(in WkMapObject native, Handle owner, List<Vector2> points, NamedValues properties)
        {
            Id = owner.Text(native.id);
            ClassName = owner.Text(native.class_name);
            Name = owner.Text(native.name);
            Layer = owner.Text(native.layer);
            Position = native.position;
            Cell = native.cell;
            Floor = (int)native.floor;
            Shape = (ObjectShape)native.shape;
            Points = points;
            Properties = properties;
        }

        /// <summary>The id by which other objects refer to it.</summary>
        public string Id { get; }

        /// <summary>Its class, or in LDtk its identifier.</summary>
        public string ClassName { get; }

        /// <summary>Its name.</summary>
        public string Name { get; }

        /// <summary>The name of its layer.</summary>
        public string Layer { get; }

        /// <summary>The middle of a box, the first point of a line, or a tall figure's feet.</summary>
        public Vector2 Position { get; }

        /// <summary>The cell of that position.</summary>
        public Cell Cell { get; }

        /// <summary>The floor of that cell.</summary>
        public int Floor { get; }

        /// <summary>What its points describe.</summary>
        public ObjectShape Shape { get; }

        /// <summary>Its points.</summary>
        public IReadOnlyList<Vector2> Points { get; }

        /// <summary>
        /// Its own and inherited properties. A list gives its name once for each item, and a member of a class is
        /// <c>property.member</c>.
        /// </summary>
        public NamedValues Properties { get; }
    }
}
