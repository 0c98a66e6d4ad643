using System;
using System.IO;
using System.Linq;
using static Watchkeep.Tests.Assert;
using static Watchkeep.Tests.Fixtures;

namespace Watchkeep.Tests
{
    internal static class BehaviorTests
    {
        private const string Heir = "version = 1\nextends = 'gunner.toml'";

        public static void ABehaviorDescribesItself()
        {
            using var gunner = Behavior.FromToml(Gunner);
            Equal(("gunner", "waiting", Gunner), (gunner.Name, gunner.StartState, gunner.Source));
            Same(new[] { "firing", "waiting" }, gunner.States());
            Same(new[] { "ammo" }, gunner.Signals());
            True(gunner.ToGraphviz().Contains("digraph") && gunner.ToMermaid().Contains("flowchart"));
            True(Behavior.Stock("sentry").Places().Contains("alarm"));
            True(Behavior.FromToml(Gunner + "\n[states.lost]").Warnings().Any(warning => warning.Contains("lost")));
        }

        public static void ABaseIsReadThroughTheCallback()
        {
            using var heir = Behavior.Parse(Bytes(Heir), name =>
            {
                // The callback may use the library, and the collector may run during it.
                using var inner = Behavior.FromToml(Gunner);
                GC.Collect();
                return name == "gunner.toml" ? Bytes(inner.Source) : null;
            });
            Same(new[] { "firing", "waiting" }, heir.States());
        }

        public static void AFailedCallbackBecomesARefusal()
        {
            Refused(ErrorCode.BadFile, () => Behavior.FromToml(Heir), "gunner.toml");
            Refused(ErrorCode.BadFile, () => Behavior.FromToml(Heir, _ => null), "gunner.toml");
            Refused(ErrorCode.BadFile, () => Behavior.FromToml(Heir, _ => Array.Empty<byte>()));
            var thrown = new FileNotFoundException("no such disk");
            True(Throws<WatchkeepException>(() => Behavior.FromToml(Heir, _ => throw thrown), "no such disk")
                .InnerException == thrown);
        }

        public static void ATaskHasArgumentsAndIsAnsweredOnce()
        {
            using World world = Field();
            AgentTask task = StartShooting(world, out AgentId gunner);
            Equal((task.Id, "shoot"), (world.Agent(gunner).Task!.Value.Id, task.Name));
            Same(new[] { "aimed", "shots", "weapon" }, task.Args.All.ToArray().Select(arg => arg.Name));
            Equal((3, true, "Gewehr №1 🔫"), (task.Args.Number("shots"), task.Args.Flag("aimed"), task.Args.Text("weapon")));
            True(task.Args.Number("aimed") == null && task.Args.Get("range") == null && task.Spot == null);
            world.FinishTask(task.Id, succeeded: false);
            Refused(ErrorCode.TaskEnded, () => world.FinishTask(task.Id, true));
            Equal("jammed", Play(world, 10).Single(it => it.Kind == EventKind.Emitted).Name);
            Equal(null, world.Agent(gunner).Task);
        }

        public static void DisablingAnAgentCancelsItsTask()
        {
            using World world = Field();
            AgentTask task = StartShooting(world, out AgentId gunner);
            world.SetAgentEnabled(gunner, false);
            Event cancelled = Play(world, 2).Single();
            Equal((EventKind.TaskCancelled, gunner, "shoot"), (cancelled.Kind, cancelled.Agent, cancelled.Name));
            Equal(task.Id, cancelled.Task?.Id);
            True(!world.Agent(gunner).IsEnabled && cancelled.Position == null && cancelled.Floor == null
                && cancelled.Report == null);
        }

        public static void SignalsAreSetAndRead()
        {
            using World world = Field();
            Agent gunner = world.Agent(world.AddAgent(new AgentDef(Behavior.FromToml(Gunner), At(1, 1))));
            Equal((6, null, null), (gunner.Signal("ammo"), gunner.Signal("mana"), world.Signal("ammo")));
            world.SetSignal("ammo", 2);
            world.SetSquadSignal(4, "ammo", 3);
            Equal((2, 2, 3), (gunner.Signal("ammo"), world.Signal("ammo"), world.SquadSignal(4, "ammo")));
        }

        private static AgentTask StartShooting(World world, out AgentId gunner)
        {
            gunner = world.AddAgent(new AgentDef(Behavior.FromToml(Gunner), At(2, 2)));
            world.MakeNoise(new Noise(At(3, 2)) { Kind = "gunshot" });
            return Play(world, 10).Single(it => it.Kind == EventKind.TaskStarted).Task!.Value;
        }
    }
}
