using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;

namespace Watchkeep.Tests
{
    /// <summary>How the host turns an intent into a position.</summary>
    internal enum Movement
    {
        Cells,
        Free,
        Inertia,
    }

    /// <summary>
    /// A game that moves its agents as they ask, and an intruder who walks about in it. It follows the golden crate's
    /// host.rs.
    /// </summary>
    internal sealed class Host : IDisposable
    {
        public static readonly Movement[] Movements = { Movement.Cells, Movement.Free, Movement.Inertia };
        public static readonly Vector2[] Directions = { new(0, -1), new(1, 0), new(0, 1), new(-1, 0) };

        private const float Acceleration = 20;

        private readonly Movement movement;
        private readonly Dictionary<AgentId, Vector2> velocities = new();

        public Host(World world, Movement movement) => (World, this.movement) = (world, movement);

        public World World { get; }

        public SeededRandom Random { get; } = new(7);

        /// <summary>An agent that the host does not move.</summary>
        public AgentId? Held { get; set; }

        public static Vector2 Center(int x, int y) => new(x + 0.5f, y + 0.5f);

        public static Behavior ReadBehavior(string name, string extraTables = "") =>
            Behavior.FromToml(File.ReadAllText($"crates/watchkeep-golden/behaviors/{name}.toml") + extraTables);

        public static Host On(string[] picture, Movement movement)
        {
            int width = picture[0].Length;
            string symbols = string.Concat(picture);
            using var grid = new Grid(width, picture.Length, symbols.Select(TerrainOf).ToArray());
            bool byCells = movement == Movement.Cells;
            var world = new World(new WorldDef(grid) { MovesByCells = byCells, TickSeconds = byCells ? 0.2f : 0.05f });
            for (int index = 0; index < symbols.Length; index++)
            {
                if (symbols[index] is 'D' or 'L')
                {
                    DoorDef? door = symbols[index] == 'L' ? new DoorDef { State = DoorState.Locked, Key = 1 } : null;
                    world.AddDoor(new Cell(index % width, index / width), door);
                }
            }
            return new Host(world, movement);
        }

        public bool OneIn(int times) => Random.Range(1, times) == 1;

        public T Pick<T>(IReadOnlyList<T> options) => options[Random.Range(0, options.Count - 1)];

        /// <summary>The centre of a random cell that has neither a wall nor a door.</summary>
        public Vector2 AnyFloor()
        {
            Vector2 size = World.Bounds().Max;
            while (true)
            {
                var (x, y) = (Random.Range(0, (int)size.X - 1), Random.Range(0, (int)size.Y - 1));
                if (!IsWall(Center(x, y)) && World.Door(new Cell(x, y)) == null)
                {
                    return Center(x, y);
                }
            }
        }

        public void MoveIntruder(TargetId intruder)
        {
            if (!OneIn((int)(0.3f / World.TickSeconds)))
            {
                return;
            }
            Vector2 from = World.Targets().Single(target => target.Id == intruder).Position;
            Vector2 to = OneIn(40) ? AnyFloor() : from + Pick(Directions);
            if (!IsWall(to))
            {
                World.SetTargetPosition(intruder, to);
            }
            if (OneIn(12))
            {
                World.MakeNoise(from);
            }
            if (World.Doors().Count > 0 && OneIn(25))
            {
                World.SetDoorState(Pick(World.Doors()).Cell, DoorState.Open);
            }
        }

        public void Tick(Trace? trace)
        {
            World.Step();
            trace?.Tick(World);
            foreach (AgentId id in World.Agents.ToArray())
            {
                if (id != Held)
                {
                    World.SetAgentPosition(id, NextPosition(World.Agent(id)));
                }
            }
        }

        public void Dispose() => World.Dispose();

        private static Terrain TerrainOf(char symbol) => symbol switch
        {
            '#' => Terrain.Wall,
            '=' => Terrain.Glass,
            '%' => Terrain.Curtain,
            >= '2' and <= '9' => Terrain.Floor.WithCost(symbol - '0'),
            _ => Terrain.Floor,
        };

        private Vector2 NextPosition(Agent agent)
        {
            var (from, seconds) = (agent.Position, World.TickSeconds);
            if (movement == Movement.Cells)
            {
                return agent.Intent.NextCell is Cell next ? World.CellCenter(next) : from;
            }
            if (movement == Movement.Free)
            {
                return from + (agent.Intent.Velocity * seconds);
            }
            Vector2 velocity = velocities.GetValueOrDefault(agent.Id);
            Vector2 change = agent.Intent.Velocity - velocity;
            float length = MathF.Sqrt((change.X * change.X) + (change.Y * change.Y));
            velocity += change * Math.Min(Acceleration * seconds / length, 1);
            velocities[agent.Id] = velocity;
            Vector2 to = from + (velocity * seconds);
            return IsWall(to) ? from : to;
        }

        private bool IsWall(Vector2 position)
        {
            using Grid? grid = World.Grid();
            return grid != null && grid.Terrain(World.CellAt(position)).Cost == null;
        }
    }
}
