using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using static Watchkeep.Tests.Assert;
using static Watchkeep.Tests.Fixtures;

namespace Watchkeep.Tests
{
    internal static class PathTests
    {
        private static readonly Cell West = new(0, 0);
        private static readonly Cell East = new(8, 0);

        public static void APathGoesRoundAWall()
        {
            using Grid grid = Divided(gap: true);
            using var finder = new Pathfinder(grid, new MoverDef { IsFourWay = true });
            PathResult path = finder.Find(West, East);
            Equal((PathStatus.Found, 16, 17), (path.Status, path.Cost, path.CellCount));
            var cells = finder.Cells(new List<Cell> { East, East });
            Equal((17, West, East), (cells.Count, cells[0], cells[16]));
            var corners = finder.Smooth(0.25f);
            True(corners.Count is > 2 and < 7 && corners.Last() == At(8, 0));
            Equal(PathStatus.OutOfBudget, finder.Find(West, East, new PathDef { Budget = 1 }).Status);
        }

        public static void EditsAndLinksChangeWhatCanBeReached()
        {
            using Grid grid = Divided(gap: false);
            using var finder = new Pathfinder(grid);
            True(!grid.CanReach(West, East));
            Equal((PathStatus.Unreachable, null), (finder.Find(West, East).Status, finder.Find(West, East).Cost));
            Equal(PathStatus.Partial, finder.Find(West, East, new PathDef { OrPartial = true }).Status);
            LinkId vent = finder.AddLink(new LinkDef(new Cell(3, 0), new Cell(5, 0)) { Cost = 4, IsOneWay = true });
            Equal(10, finder.Find(West, East).Cost);
            Equal((vent, 3), finder.Links().Select(it => (it.Link, it.Index)).Single());
            True(!finder.CanReach(East, West));
            finder.SetLinkOpen(vent, false);
            True(!finder.CanReach(West, East));
            finder.RemoveLink(vent);
            finder.Set(new Cell(4, 0), Terrain.Floor);
            finder.CatchUp();
            Equal(8, finder.Find(West, East).Cost);
        }

        public static void AFieldLeadsTowardAndAway()
        {
            using var grid = new Grid(9, 1);
            using var field = new DistanceField();
            field.Toward(grid, new[] { West }, 5);
            Equal((3, new Cell(2, 0)), (field.Distance(new Cell(3, 0)), field.Next(new Cell(3, 0))));
            True(field.Distance(East) == null && field.Next(West) == null);
            field.AwayFrom(grid, new[] { West }, 20);
            Equal(new Cell(4, 0), field.Next(new Cell(3, 0)));
        }

        public static void AWallBlocksSight()
        {
            using Grid grid = Divided(gap: false);
            True(!grid.LineOfSight(West, East) && grid.LineOfSight(West, new Cell(3, 4)));
            var seen = grid.FieldOfView(West, 20);
            True(seen.Contains(new Cell(3, 4)) && seen.All(cell => cell.X <= 4));
            var cone = grid.FieldOfView(West, 20, Vector2.UnitX, 30);
            True(cone.Contains(new Cell(3, 0)) && !cone.Contains(new Cell(0, 3)));
        }

        public static void ALongListComesWhole()
        {
            using var grid = new Grid(300, 300);
            var seen = grid.FieldOfView(West, 500);
            Equal((90_000, new Cell(299, 299)), (seen.Count, seen.Last()));
        }

        private static Grid Divided(bool gap)
        {
            var grid = new Grid(9, 5);
            grid.Fill(Collider.Line(new[] { At(4, 0), At(4, 4) }), 1, Terrain.Wall);
            grid.Set(new Cell(4, 4), gap ? Terrain.Floor : Terrain.Wall);
            return grid;
        }
    }
}
