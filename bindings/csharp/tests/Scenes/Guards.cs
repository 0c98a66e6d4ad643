using System.Linq;
using System.Numerics;

namespace Watchkeep.Tests
{
    /// <summary>
    /// Guards, squads and classic sentries among doors, locks and lamps. It follows the golden crate's guards.rs.
    /// </summary>
    internal static class Guards
    {
        private const int Ticks = 600;

        private static readonly string[] KeepPicture =
        {
            "......#.........#.......",
            "......D....#....L....#..",
            "..#...#....#....#....#..",
            "......#.........#.......",
            "###D######D#########.###",
            ".......=................",
            "..%....=...##...333..#..",
            "..%....D...##...333..#..",
            ".......#................",
            "####.#####L######D######",
            ".......#.......#......#.",
            "..##...........#..##..#.",
            ".......#..............#.",
        };

        private static readonly string[] CorridorPicture =
        {
            "....####.###....",
            "................",
            "....########....",
            "....########....",
            "....########....",
        };

        private enum Watch
        {
            Alone,
            Shouting,
            Radios,
            Sentries,
        }

        public static void Play(Trace trace)
        {
            var patrols = new[]
            {
                ("guards", Watch.Alone),
                ("shouting-squads", Watch.Shouting),
                ("radio-squads", Watch.Radios),
                ("sentries", Watch.Sentries),
            };
            foreach (Movement movement in Host.Movements)
            {
                foreach (var (title, watch) in patrols)
                {
                    trace.Scene(title, movement);
                    Patrol(watch, movement, trace);
                }
                trace.Scene("every-call", movement);
                EveryCall(movement, trace);
                trace.Scene("corridor", movement);
                Corridor(movement, trace);
            }
        }

        private static Host Keep(Watch watch, Movement movement, out TargetId intruder)
        {
            var host = Host.On(KeepPicture, movement);
            host.World.SetAmbientLight(0.3f);
            host.World.AddLamp(Host.Center(4, 6), 6);
            host.World.AddLamp(Host.Center(14, 5), 8);
            for (int number = 0; number < 8; number++)
            {
                AddGuard(host, watch, number);
            }
            intruder = host.World.AddTarget(Host.Center(13, 8));
            return host;
        }

        private static void AddGuard(Host host, Watch watch, int number)
        {
            using var behavior = Behavior.Stock(watch == Watch.Sentries ? "sentry" : "guard");
            host.World.AddAgent(new AgentDef(behavior, host.AnyFloor())
            {
                Route = { new Waypoint(host.AnyFloor()) { PauseSeconds = 2 }, new Waypoint(host.AnyFloor()) },
                Facing = host.Pick(Host.Directions),
                Places = { new("alarm", Host.Center(23, 11)), new("alarm", Host.Center(19, 1)), new("alarm", Host.Center(0, 12)) },
                Keys = 1UL << (number % 3),
                Squad = watch is Watch.Shouting or Watch.Radios ? number / 5 : null,
                HasRadio = watch == Watch.Radios && number != 3,
            });
        }

        private static void Patrol(Watch watch, Movement movement, Trace trace)
        {
            using Host host = Keep(watch, movement, out TargetId intruder);
            for (int tick = 0; tick < Ticks; tick++)
            {
                host.World.SetTargetExposure(intruder, tick / 150 % 2);
                host.MoveIntruder(intruder);
                host.Tick(trace);
            }
        }

        private static void EveryCall(Movement movement, Trace trace)
        {
            using Host host = Keep(Watch.Radios, movement, out TargetId intruder);
            for (int tick = 0; tick < Ticks; tick++)
            {
                host.MoveIntruder(intruder);
                MakeAnyCall(host, intruder);
                host.Tick(trace);
            }
        }

        private static void MakeAnyCall(Host host, TargetId intruder)
        {
            World world = host.World;
            AgentId agent = host.Pick(world.Agents.ToArray());
            Cell door = host.Pick(world.Doors()).Cell;
            LampId lamp = host.Pick(world.Lamps()).Id;
            var (place, isOn) = (host.AnyFloor(), host.OneIn(2));
            int bit = isOn ? 1 : 0;
            switch (host.Random.Range(0, 90))
            {
                case 0: world.SetAgentPosition(agent, place + new Vector2(0.7f, -0.3f)); break;
                case 1: world.SetAgentFacing(agent, place - Host.Center(9, 20)); break;
                case 2: world.SetAgentKey(agent, 1, isOn); break;
                case 3: world.SetAgentRadio(agent, isOn); break;
                case 4: world.SetAgentSquad(agent, isOn ? 1 : null); break;
                case 5: world.TipOff(bit, place); break;
                case 6: world.ReportSighting(agent, intruder, 0.6f); break;
                case 7: world.MakeNoise(new Noise(place) { Loudness = 3, Team = bit }); break;
                case 8: world.SetTargetExposure(intruder, isOn ? 1 : 0.4f); break;
                case 9: world.SetTargetTeam(intruder, bit); break;
                case 10 when place.Y is >= 2 and < 11: world.SetTerrain(world.CellAt(place), Terrain.Wall); break;
                case 11: world.SetDoorState(door, DoorState.Locked); break;
                case 12: world.SetDoorState(door, DoorState.Shut); break;
                case 13:
                    world.RemoveDoor(door);
                    world.AddDoor(door, new DoorDef { Key = 1, Muffling = 9 });
                    break;
                case 14: world.SetAmbientLight(isOn ? 0.1f : 0.8f); break;
                case 15: world.SetLamp(lamp, place, 5); break;
                case 16:
                    world.RemoveLamp(lamp);
                    world.AddLamp(place, 7);
                    break;
                case 17 when world.Targets().Count == 1: world.AddTarget(place); break;
                case 17: world.RemoveTarget(world.Targets().Single(target => target.Id != intruder).Id); break;
                case 18:
                    world.RemoveAgent(agent);
                    AddGuard(host, isOn ? Watch.Shouting : Watch.Sentries, 1);
                    break;
                case 19: host.Held = isOn ? agent : null; break;
            }
        }

        private static void Corridor(Movement movement, Trace trace)
        {
            using Behavior walker = Host.ReadBehavior("walker");
            using var host = Host.On(CorridorPicture, movement);
            for (int number = 0; number < 12; number++)
            {
                var (x, y) = (number / 2 % 2 * 2, number / 4 * 2);
                var (from, to) = number % 2 == 0 ? (x, 15) : (15 - x, 0);
                host.World.AddAgent(new AgentDef(walker, Host.Center(from, y))
                {
                    Places = { new("goal", Host.Center(to, y)) },
                });
            }
            for (int tick = 0; tick < Ticks; tick++)
            {
                host.Tick(trace);
            }
        }
    }
}
