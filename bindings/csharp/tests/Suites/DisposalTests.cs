using System;
using System.Linq;
using System.Threading;
using static Watchkeep.Tests.Assert;
using static Watchkeep.Tests.Fixtures;

namespace Watchkeep.Tests
{
    internal static class DisposalTests
    {
        public static void UseAfterDisposeThrows()
        {
            var (world, grid, behavior) = (Field(), new Grid(2, 2), Behavior.Stock("guard"));
            Agent agent = world.Agent(AddGuard(world));
            World view = world.OnFloor(0);
            behavior.Dispose();
            Throws<ObjectDisposedException>(() => world.AddAgent(new AgentDef(behavior, At(1, 1))), "Behavior");
            grid.Dispose();
            Throws<ObjectDisposedException>(() => world.AddFloor(grid), "Grid");
            world.Dispose();
            world.Dispose();
            Throws<ObjectDisposedException>(world.Step, "World");
            Throws<ObjectDisposedException>(view.Step, "World");
            Throws<ObjectDisposedException>(() => _ = agent.State, "World");
        }

        public static void DisposingOfAViewLeavesTheWorld()
        {
            using World world = Field();
            world.OnFloor(0).Dispose();
            world.OnFloor(0).Step();
            Equal(1, world.Tick);
        }

        public static void DisposeFreesEveryKindOfObject()
        {
            int before = CountAfterCollecting();
            var (world, grid, behavior) = (Field(), new Grid(2, 2), Behavior.Stock("dog"));
            world.StartRecording();
            var objects = new IDisposable[]
            {
                world, grid, behavior, new Pathfinder(grid), new DistanceField(), Level.Parse(Bytes("P.G")),
                World.Load(world.Save()), Replay.Load(world.Recording()), Behavior.FromToml(behavior.Source),
            };
            Equal(before + objects.Length, Library.ObjectCount);
            Array.ForEach(objects, it => it.Dispose());
            Equal(before, Library.ObjectCount);
        }

        public static void TheCollectorFreesWhatWasForgotten()
        {
            int before = CountAfterCollecting();
            // Mono takes anything on a live thread's stack for a reference.
            var thread = new Thread(() => Enumerable.Range(0, 100).ToList().ForEach(_ => AddGuard(Field())));
            thread.Start();
            thread.Join();
            True(CountAfterCollecting() < before + 10);
        }

        private static int CountAfterCollecting()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            return Library.ObjectCount;
        }
    }
}
