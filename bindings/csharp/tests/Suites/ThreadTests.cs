using System;
using System.Linq;
using System.Threading.Tasks;
using static Watchkeep.Tests.Assert;
using static Watchkeep.Tests.Fixtures;

namespace Watchkeep.Tests
{
    internal static class ThreadTests
    {
        public static void LentThreadsGiveTheSameWorld() =>
            Equal(null, StepBothWays((_, count, job) => Parallel.For(0, count, job)));

        public static void JobsThatAreSkippedOrRepeatedRunOnce() =>
            Equal(null, StepBothWays((_, _, job) => Array.ForEach(new[] { 0, 0, -1, 9999 }, job)));

        public static void JobsThatAreLeftRunningAreAwaited() =>
            Equal(null, StepBothWays((_, count, job) => Task.Run(() => Parallel.For(0, count, job))));

        public static void AnExceptionComesAfterTheTickHasEnded()
        {
            var thrown = new FormatException();
            True(StepBothWays((_, _, _) => throw thrown) == thrown);
        }

        public static void UsingTheWorldDuringItsStepThrows()
        {
            True(StepBothWays((world, _, _) => world.Checksum()) is InvalidOperationException);
            True(StepBothWays((world, _, _) => world.Dispose()) is InvalidOperationException);
        }

        public static void EachThreadGetsItsOwnMessagesAndLists() => Parallel.For(0, 8, number =>
        {
            using World world = Field();
            var guards = Enumerable.Range(0, number + 1).Select(x => AddGuard(world, x)).ToList();
            for (int round = 0; round < 200; round++)
            {
                Refused(ErrorCode.UnknownName, () => world.SetAgentState(guards[0], $"state{number}"), $"state{number}");
                Same(guards, world.Agents.ToArray());
            }
        });

        // Checks that the lent threads were used and changed no result, and gives what StepOn threw.
        private static Exception? StepBothWays(Action<World, int, Action<int>> run)
        {
            using var grid = new Grid(60, 60);
            using var world = new World(new WorldDef(grid));
            using var guard = Behavior.Stock("guard");
            for (int number = 0; number < 900; number++)
            {
                world.AddAgent(new AgentDef(guard, At(number % 30 * 2, number / 30 * 2)));
            }
            world.MakeNoise(At(30, 30));
            using World twin = world.Clone();
            var threads = new Threads((count, job) => run(world, count, job));
            Exception? thrown = null;
            for (int tick = 0; tick < 10; tick++)
            {
                twin.Step();
                try
                {
                    world.StepOn(threads);
                }
                catch (Exception error)
                {
                    thrown = error;
                }
            }
            True(threads.MostJobs > 1);
            Equal(twin.Checksum(), world.Checksum());
            return thrown;
        }

        private sealed class Threads : IThreads
        {
            private readonly Action<int, Action<int>> run;

            public Threads(Action<int, Action<int>> run) => this.run = run;

            public int Count => 4;

            public int MostJobs { get; private set; }

            public void Run(int jobCount, Action<int> job)
            {
                MostJobs = Math.Max(MostJobs, jobCount);
                run(jobCount, job);
            }
        }
    }
}
