using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using static Watchkeep.Tests.Assert;
using static Watchkeep.Tests.Fixtures;

namespace Watchkeep.Tests
{
    internal static class LevelTests
    {
        private const string Yard = @"
    <map orientation='orthogonal' width='5' height='3' tilewidth='16' tileheight='16'>
      <tileset firstgid='1' source='tiles/stone.tsx'/>
      <layer name='Rocks'><data encoding='csv'>0,0,0,0,0, 0,1,1,1,0, 0,0,0,0,0</data></layer>
      <objectgroup name='Cast'>
        <object id='1' type='Orc' name='Grub' x='8' y='8'>
          <properties><property name='health' type='float' value='2.5'/><property name='friend' type='object' value='2'/></properties>
        </object>
        <object id='2' type='Route' x='8' y='8'><polyline points='0,0 64,0'/></object>
      </objectgroup>
    </map>";

        private const string Tileset = "<tileset name='stone' tilewidth='16' tileheight='16' tilecount='1' columns='1'/>";

        public static void ALevelFileGivesAWorldWithFloorsAndGuards()
        {
            using var level = Level.Parse(File.ReadAllBytes("docs/games/tower.txt"));
            using var world = new World(new WorldDef(level.Grid()));
            level.Furnish(world);
            True(level.FloorCount > 1 && world.FloorCount == level.FloorCount && world.Links().Count > 0);
            Equal((File.ReadLines("docs/games/tower.txt").First(), null), (level.Title, level.CellSize));
            Item post = level.Items().Last(item => item.Kind == ItemKind.Sentry);
            Agent guard = world.Agent(level.AddSentry(world, post.Cell, Behavior.Stock("guard"), post.Floor));
            Equal((post.Cell, post.Floor), (guard.Cell, guard.Floor));
            Refused(ErrorCode.Map, () => level.AddSentry(world, new Cell(0, 0), Behavior.Stock("guard")), "no post");
        }

        public static void ATiledMapGivesAPatrollingGuard()
        {
            using Level level = Import();
            using Grid grid = level.Grid();
            Equal((Terrain.Wall, Terrain.Floor), (grid.Terrain(new Cell(2, 1)), grid.Terrain(new Cell(2, 0))));
            using var world = new World(new WorldDef(grid) { Subdivision = level.Subdivision, TickSeconds = 0.05f });
            level.Furnish(world);
            AgentId guard = level.AddSentry(world, level.Items().Single(item => item.Kind == ItemKind.Sentry).Cell,
                Behavior.Stock("guard"));
            var cells = Enumerable.Range(0, 200).Select(_ => (Events: Play(world, 1), world.Agent(guard).Cell).Cell);
            True(cells.Contains(new Cell(4, 0)));
        }

        public static void ObjectsOutliveTheirLevel()
        {
            Level level = Import();
            Equal((new Vector2(16, 16), false), (level.CellSize, level.IsIsometric));
            Equal((new Vector2(32, 16), new Vector2(2, 1)),
                (level.ToPixels(new Vector2(2, 1)), level.ToCells(new Vector2(32, 16))));
            var objects = level.Objects();
            level.Dispose();
            var (orc, route) = (objects[0], objects[1]);
            Equal(("Orc", "Grub", "Cast", At(0, 0)), (orc.ClassName, orc.Name, orc.Layer, orc.Position));
            Equal((2.5, route.Id), (orc.Properties.Number("health"), orc.Properties.Get("friend")?.Text));
            Equal(ObjectShape.Polyline, route.Shape);
            Same(new[] { At(0, 0), At(4, 0) }, route.Points);
        }

        public static void AnObjectWithNoPurposeGetsANote()
        {
            using var level = Level.Import(Bytes(Yard), new ImportDef
            {
                WallRules = { "any" },
                ReadFile = _ => Bytes(Tileset),
                Subdivision = 2,
            });
            Equal((2, 10), (level.Subdivision, level.Grid().Width));
            True(level.Notes().Any(note => note.Contains("Orc")));
        }

        public static void ABadRuleIsRefused() =>
            Throws<WatchkeepException>(() => Level.Import(Bytes(Yard), new ImportDef { FloorRules = { "colour:red" } }),
                "a rule is one of");

        private static Level Import()
        {
            var asked = new List<string>();
            var level = Level.Import(Bytes(Yard), new ImportDef
            {
                WallRules = { "layer:Rocks" },
                Purposes = { ("Orc", "guard") },
                ReadFile = path =>
                {
                    asked.Add(path);
                    return Bytes(Tileset);
                },
            });
            Same(new[] { "tiles/stone.tsx" }, asked);
            return level;
        }
    }
}
