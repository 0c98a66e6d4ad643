using System.Linq;
using System.Numerics;

namespace Watchkeep.Tests
{
    /// <summary>
    /// Creatures that run on patterns, nets and fixed algorithms. It follows the golden crate's creatures.rs.
    /// </summary>
    internal static class Creatures
    {
        private const string GuardTables =
            "\n[body]\n[memory]\ncapacity = 3\nforget_after = 4000\n[suspicion]\nnoise = 20\nlevels = [{ name = 'wary', enter = 30 }]";

        private static readonly string[] Yard =
        {
            "..............",
            "...#.....#....",
            "...#.....D....",
            ".........#....",
            "..22..........",
            "..22..##......",
            "..............",
            "...#......=...",
            "...#......=...",
            "..............",
        };

        public static void Play(Trace trace)
        {
            foreach (var (name, tables) in new[] { ("creatures", ""), ("creatures-with-bodies", GuardTables) })
            {
                trace.Scene(name, "open");
                using var open = new World(new WorldDef { Wrap = new Vector2(14, 10), TickSeconds = 0.05f, Seed = 3 });
                Roam(new Host(open, Movement.Free), tables, trace);
                foreach (Movement movement in Host.Movements)
                {
                    trace.Scene(name, movement);
                    using var host = Host.On(Yard, movement);
                    Roam(host, tables, trace);
                }
            }
        }

        private static void Roam(Host host, string tables, Trace trace)
        {
            using Behavior behavior = Host.ReadBehavior("medley", tables);
            var agents = Enumerable.Range(2, 10)
                .Select(x => host.World.AddAgent(new AgentDef(behavior, Host.Center(x, 0)) { Team = x / 8 }))
                .ToList();
            TargetId intruder = host.World.AddTarget(Host.Center(8, 6));
            for (int tick = 0; tick < 600; tick++)
            {
                host.World.SetAgentSignal(host.Pick(agents), "nerve", host.Pick(new[] { -1.5f, 0, 1 }));
                host.MoveIntruder(intruder);
                host.Tick(trace);
            }
        }
    }
}
