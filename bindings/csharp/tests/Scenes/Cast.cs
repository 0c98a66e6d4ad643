using System;
using System.Linq;

namespace Watchkeep.Tests
{
    /// <summary>
    /// The stock soldier, dog, civilian and companion, with cover, spots and a scent. It follows the golden crate's
    /// cast.rs.
    /// </summary>
    internal static class Cast
    {
        private static readonly string[] Yard =
        {
            "......#...........",
            "......#...........",
            "......D...........",
            "###D###...........",
            "..................",
            "..........##......",
            "..........##......",
            "..................",
            "..................",
        };

        public static void Play(Trace trace)
        {
            foreach (Movement movement in Host.Movements)
            {
                trace.Scene("cast", movement);
                using var host = Host.On(Yard, movement);
                SpotId locker = Furnish(host.World);
                AddAgents(host.World);
                Play(host, locker, trace);
            }
        }

        private static SpotId Furnish(World world)
        {
            foreach (var (x, y) in new[] { (4, 6), (4, 7), (12, 2), (13, 2), (15, 6) })
            {
                world.SetTerrain(new Cell(x, y), Terrain.LowWall);
            }
            SpotId locker = world.AddSpot(new SpotDef("locker", Host.Center(0, 0)) { IsHidingPlace = true });
            world.AddSpot(new SpotDef("locker", Host.Center(17, 8)) { IsHidingPlace = true, OpeningSeconds = 1 });
            world.AddSpot(new SpotDef("chat", Host.Center(2, 1)) { Partner = Host.Center(4, 1), Task = "talk" });
            return locker;
        }

        private static void AddAgents(World world)
        {
            foreach (var (name, x) in new[] { ("soldier", 1), ("soldier", 7), ("dog", 13) })
            {
                world.AddAgent(new AgentDef(Behavior.Stock(name), Host.Center(x, 8)) { Squad = 0, Kind = "guard" });
            }
            foreach (int x in new[] { 1, 5 })
            {
                world.AddAgent(new AgentDef(Behavior.Stock("civilian"), Host.Center(x, 2))
                {
                    Places = { new("guard", Host.Center(6, 7)) },
                });
            }
            AgentId leader = world.AddAgent(new AgentDef(Behavior.Stock("guard"), Host.Center(8, 0)));
            AgentId companion = world.AddAgent(new AgentDef(Behavior.Stock("companion"), Host.Center(9, 0)));
            world.SetAgentLeader(companion, leader);
        }

        private static void Play(Host host, SpotId locker, Trace trace)
        {
            World world = host.World;
            TargetId intruder = world.AddTarget(Host.Center(16, 1));
            int ticksASecond = (int)MathF.Round(1 / world.TickSeconds);
            for (int tick = 0; tick < 60 * ticksASecond; tick++)
            {
                bool isHiding = tick / (15 * ticksASecond) % 2 == 0;
                world.SetTargetHiding(intruder, isHiding ? locker : null);
                if (!isHiding)
                {
                    host.MoveIntruder(intruder);
                    world.LeaveTrail("scent", world.Targets()[0].Position, 10);
                }
                foreach (AgentTask task in world.Agents.ToArray().Select(id => world.Agent(id).Task)
                    .OfType<AgentTask>().ToList())
                {
                    if (host.OneIn(ticksASecond / 2))
                    {
                        world.FinishTask(task.Id, true);
                    }
                }
                host.Tick(trace);
            }
        }
    }
}
