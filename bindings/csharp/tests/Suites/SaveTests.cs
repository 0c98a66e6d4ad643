using System;
using System.IO;
using System.Linq;
using static Watchkeep.Tests.Assert;
using static Watchkeep.Tests.Fixtures;

namespace Watchkeep.Tests
{
    internal static class SaveTests
    {
        public static void ALoadAndARollbackGoOnAsTheOriginal()
        {
            using World world = Field();
            AgentId guard = AddGuard(world);
            world.MakeNoise(At(5, 5));
            Play(world, 5);
            byte[] own = { 0, 255, 7 };
            using var loaded = World.Load(world.Save(own), out byte[] attachment);
            using World snapshot = world.Clone();
            Same(own, attachment);
            Play(world, 50);
            Play(loaded, 50);
            Equal((world.Checksum(), world.Agent(guard).Position), (loaded.Checksum(), loaded.Agent(guard).Position));
            world.CopyFrom(snapshot);
            True(world.Tick == 5 && world.Checksum() != loaded.Checksum());
            Play(world, 50);
            Equal(loaded.Checksum(), world.Checksum());
        }

        public static void AReplayExplainsAnAgent()
        {
            using World world = Field();
            AgentId guard = AddGuard(world);
            world.StartRecording();
            Play(world, 3);
            world.MakeNoise(new Noise(At(5, 5)) { Name = "a dropped spoon" });
            Play(world, 30);
            using var replay = Replay.Load(world.Recording(Bytes("mine")), out byte[] attachment);
            world.StopRecording();
            Refused(ErrorCode.InvalidArgument, () => world.Recording());
            Same(Bytes("mine"), attachment);
            Equal((0, 33, null, world.Checksum()), (replay.FirstTick, replay.LastTick, replay.DivergedAt,
                replay.EndChecksum));
            Equal(guard, replay.Agents().Single());

            replay.Seek(1000);
            Equal((33, world.Agent(guard).State), (replay.Tick, replay.World().Agent(guard).State));
            Fact summary = replay.Why(guard)[0];
            True(summary.Kind == FactKind.Summary && summary.Text.Contains("a dropped spoon") && summary.Tick == null);
            Fact noise = replay.Timeline(guard).Single(fact => fact.Name == "noise");
            Equal((FactKind.Cause, 4, guard, new Cell(5, 5)), (noise.Kind, noise.Tick, noise.Subject?.Agent, noise.Cell));
            Fact failed = replay.WhyNot(guard, "chase")[0];
            True(failed.Kind == FactKind.FailedRule && failed.Line > 1 && failed.Text.Contains("short of 100"));
            replay.Seek(-1);
            Equal(0, replay.Tick);
        }

        public static void AStreamedRecordingIsWholeWhenItStops()
        {
            using World world = Field();
            AddGuard(world);
            string path = Path.GetTempFileName();
            Refused(ErrorCode.Io, () => world.StreamRecording(Path.Combine(path, "in-a-file")));
            world.StreamRecording(path);
            Play(world, 40);
            True(world.StreamError() == null);
            world.StopRecording();
            using var replay = Replay.Load(File.ReadAllBytes(path));
            File.Delete(path);
            Equal((40, null), (replay.LastTick, replay.DivergedAt));
        }

        public static void ShapesShowTheWorld()
        {
            using World world = Field();
            AgentId guard = AddGuard(world);
            world.MakeNoise(At(5, 5));
            Play(world, 1);
            var bodies = world.Shapes(Overlay.Bodies, world.Bounds());
            True(bodies.Any(it => it.Kind == ShapeKind.Disc && it.From == world.Agent(guard).Position
                && it.Radius > 0 && it.Color.A > 0));
            var all = Enum.GetValues(typeof(Overlay)).OfType<Overlay>()
                .SelectMany(overlay => world.Shapes(overlay, world.Bounds(), guard)).ToList();
            True(all.Any(it => it.Kind == ShapeKind.Label)
                && all.All(it => string.IsNullOrEmpty(it.Text) == (it.Kind != ShapeKind.Label)));
            Equal(0, world.Shapes(Overlay.Bodies, (At(15, 8), At(19, 9)), into: bodies).Count);
        }

        public static void RandomNumbersGoOnFromAStoredState()
        {
            var random = new SeededRandom(1, 2);
            random.Range(0, 9);
            var restored = new SeededRandom(0) { State = random.State };
            var numbers = Enumerable.Range(0, 9).Select(_ => random.Range(-1000, 1000)).ToList();
            Same(numbers, numbers.Select(_ => restored.Range(-1000, 1000)));
            True(numbers.Distinct().Count() > 5);
        }
    }
}
