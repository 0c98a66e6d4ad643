using System;
using System.Linq;
using System.Numerics;
using static Watchkeep.Tests.Assert;
using static Watchkeep.Tests.Fixtures;

namespace Watchkeep.Tests
{
    internal static class MapTests
    {
        public static void TerrainComesBackAsItWasGiven()
        {
            var all = new[]
            {
                Terrain.Floor.WithCost(1), Terrain.Wall, Terrain.Glass, Terrain.LowWall, Terrain.Curtain.WithCost(99), Terrain.Floor.WithCost(2),
            };
            using var grid = new Grid(3, 2, all);
            Equal((3, 2), (grid.Width, grid.Height));
            True(all.SequenceEqual(Enumerable.Range(0, 6).Select(index => grid.Terrain(new Cell(index % 3, index / 3)))));
            Same(new int?[] { 1, null, null, null, 99, 2 }, all.Select(terrain => terrain.Cost));
        }

        public static void AWorldReportsItsSettings()
        {
            using var grid = new Grid(4, 6);
            using var world = new World(new WorldDef(grid)
            {
                CellSize = 32,
                Subdivision = 2,
                WorkBudget = null,
                MovesByCells = true,
                TickSeconds = 0.25f,
            });
            Equal((32, 2, true, 0.25f), (world.CellSize, world.Subdivision, world.MovesByCells, world.TickSeconds));
            Equal((Vector2.Zero, new Vector2(128, 192)), world.Bounds());
            Equal(null, new World(new WorldDef()).Grid());
            True(Version.TryParse(Library.Version, out _));
        }

        public static void CollidersBlockSightUntilTheyAreRemoved()
        {
            using World world = Field();
            var shapes = new[]
            {
                Collider.Rect(At(5, 1), At(6, 4)),
                Collider.Circle(At(5, 4), 2.5f),
                Collider.Polygon(new[] { At(5, 0), At(7, 5), At(4, 5) }),
                Collider.Line(new[] { At(5, 0), At(5, 9) }),
            };
            foreach (Collider shape in shapes)
            {
                ColliderId id = world.AddCollider(shape, Terrain.Wall);
                True(!world.LineOfSight(At(1, 2), At(12, 2)));
                world.RemoveCollider(id);
                True(world.LineOfSight(At(1, 2), At(12, 2)));
            }
        }

        public static void ALowWallHidesOnlyWhoeverCrouches()
        {
            foreach (bool isCrouching in new[] { true, false })
            {
                using World world = Field();
                var (guard, player) = (AddGuard(world), world.AddTarget(At(6, 2)));
                world.SetTerrain(new Cell(5, 2), Terrain.LowWall);
                world.SetTargetRadius(player, 0.3f);
                world.SetTargetCrouching(player, isCrouching);
                Play(world, 10);
                Equal(isCrouching, world.Agent(guard).LastSeen(player) == null);
            }
        }

        public static void ThingsOnTheMapAreListedAndRemoved()
        {
            using World world = Field();
            world.SetAmbientLight(0);
            world.AddLamp(At(2, 2), 4);
            Equal((1, 0), (world.LightAt(At(2, 2)), world.LightAt(At(15, 2))));
            world.AddDoor(new Cell(4, 4), new DoorDef { State = DoorState.Locked, Key = 7 });
            Equal((DoorState.Locked, 7), (world.Doors().Single().State, world.Door(new Cell(4, 4))?.Key));
            ObstacleId barrel = world.AddObstacle(At(1, 1), 0.5f);
            world.SetObstaclePosition(barrel, At(3, 3));
            Equal((barrel, At(3, 3), 0.5f), world.Obstacles().Select(it => (it.Id, it.Position, it.Radius)).Single());
            world.RemoveObstacle(barrel);
            Equal(0, world.Obstacles().Count);
            world.LeaveTrail("scent", At(7, 7), 5);
            Equal((At(7, 7), 1), world.Trail("scent").Select(it => (it.Position, it.Strength)).Single());
            ZoneId zone = world.AddZone("public", At(0, 0), At(3, 3));
            world.RemoveZone(zone);
            Refused(ErrorCode.StaleId, () => world.RemoveZone(zone));
            SpotId locker = world.AddSpot(new SpotDef("locker", At(9, 9)) { IsHidingPlace = true });
            world.SetTargetHiding(world.AddTarget(At(9, 9)), locker);
            Equal(locker, world.Targets().Single().HidingPlace);
            world.RemoveSpot(locker);
            Equal(null, world.Targets().Single().HidingPlace);
        }

        public static void AnAgentIsCarriedToAnotherFloor()
        {
            using World world = Field();
            Refused(ErrorCode.Map, () => world.OnFloor(1));
            World loft = world.OnFloor(world.AddFloor(new Grid(5, 5)));
            Equal((2, new Vector2(5, 5)), (world.FloorCount, loft.Bounds().Max));
            LinkId stairs = world.AddLink(new LinkDef(new Cell(4, 2), new Cell(0, 0))
            {
                Kind = "stairs",
                FromFloor = 0,
                ToFloor = 1,
            });
            AgentId guard = AddGuard(world);
            loft.SendAgent(guard, At(3, 3));

            Event entered = Play(world, 100).First(it => it.Kind == EventKind.LinkEntered);
            Equal((stairs, At(0, 0), 1, stairs), (entered.Link, entered.Position, entered.Floor, world.Agent(guard).Link));
            loft.SetAgentPosition(guard, entered.Position!.Value);
            Equal(1, Play(world, 100).Single(it => it.Kind == EventKind.Arrived).Floor);
            Equal((1, new Cell(3, 3)), (world.Agent(guard).Floor, world.Agent(guard).Cell));

            world.SetLinkOpen(stairs, false);
            Link link = world.Link(stairs);
            Equal(("stairs", new Cell(4, 2), 1, false, null), (link.Kind, link.From, link.ToFloor, link.IsOpen, link.Key));
            Equal(stairs, world.Links().Single().Id);
            world.RemoveLink(stairs);
            Equal(0, world.Links().Count);
        }
    }
}
