using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.InteropServices;
using static Watchkeep.Tests.Assert;
using static Watchkeep.Tests.Fixtures;

namespace Watchkeep.Tests
{
    internal static class GarbageTests
    {
        public static void TheCounterSeesOneAllocation()
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            GC.KeepAlive(new byte[1]);
            True(GC.GetAllocatedBytesForCurrentThread() > before);
        }

        public static void ASteadyTickAllocatesNothing()
        {
            using World world = Field();
            using var gunner = Behavior.FromToml(Gunner);
            world.AddAgent(new AgentDef(gunner, At(9, 8)));
            AddGuard(world);
            AddGuard(world, 15, 2);
            world.AddTarget(At(6, 2));
            using World start = world.Clone();
            var game = new Game(world);

            // The first round meets every name, and grows every list.
            game.Play(600);
            world.CopyFrom(start);
            var (shots, events) = (game.Shots, game.Events);
            long before = GC.GetAllocatedBytesForCurrentThread();
            game.Play(600);
            long allocated = GC.GetAllocatedBytesForCurrentThread() - before;

            Equal(0, allocated);
            Equal((2 * shots, 2 * events), (game.Shots, game.Events));
            True(shots >= 30 && events >= 50 && game.Letters > 0);
        }

        private sealed class Game : IThreads
        {
            private readonly World world;
            private readonly Intent[] intents = new Intent[3];
            private readonly Vector2[] positions = new Vector2[3];
            private readonly List<Cell> path = new();
            private readonly List<Stimulus> leads = new();
            private readonly List<Target> targets = new();

            public Game(World world) => this.world = world;

            public double Shots { get; private set; }

            public int Events { get; private set; }

            public int Letters { get; private set; }

            public int Count => 2;

            public void Run(int jobCount, Action<int> job)
            {
                for (int index = 0; index < jobCount; index++)
                {
                    job(index);
                }
            }

            public void Play(int ticks)
            {
                for (int tick = 0; tick < ticks; tick++)
                {
                    Report(tick);
                    if (tick % 2 == 0)
                    {
                        world.Step();
                    }
                    else
                    {
                        world.StepOn(this);
                    }
                    ReadEvents();
                    MoveAgents();
                }
            }

            // Debian's Mono cannot index a read-only span.
            private static Span<T> Indexable<T>(ReadOnlySpan<T> span) =>
                MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);

            private void Report(int tick)
            {
                world.SetTargetPosition(world.Targets(targets)[0].Id, At(6, tick / 60));
                world.SetSignal("ammo", tick % 6);
                world.LeaveTrail("scent", At(6, 2), 5);
                if (tick % 20 == 0)
                {
                    world.OnFloor(0).MakeNoise(new Noise(At(10, 8)) { Kind = "gunshot", Name = "a shot", Loudness = 2 });
                }
            }

            private void ReadEvents()
            {
                foreach (Event it in Indexable(world.Events))
                {
                    Events++;
                    Letters += (it.Name?.Length ?? 0) + (it.Previous?.Length ?? 0);
                    if (it is { Kind: EventKind.TaskStarted, Task: AgentTask task })
                    {
                        Shots += task.Args.Number("shots") ?? 0;
                        Letters += task.Args.Text("weapon")?.Length ?? 0;
                        world.FinishTask(task.Id, true);
                    }
                }
            }

            private void MoveAgents()
            {
                Span<AgentId> agents = Indexable(world.Agents);
                world.Intents(agents, intents);
                for (int index = 0; index < agents.Length; index++)
                {
                    Agent agent = world.Agent(agents[index]);
                    positions[index] = agent.Position + (intents[index].Velocity * world.TickSeconds);
                    Letters += agent.State.Length + (agent.SuspicionLevel?.Length ?? 0) + (agent.Task?.Name.Length ?? 0);
                    Letters += agent.Path(path).Count + agent.Leads(leads).Count + (agent.IsInState("firing") ? 1 : 0);
                }
                world.SetAgentPositions(agents, positions);
            }
        }
    }
}
