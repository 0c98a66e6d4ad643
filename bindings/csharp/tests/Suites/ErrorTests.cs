using System;
using System.Numerics;
using static Watchkeep.Tests.Assert;
using static Watchkeep.Tests.Fixtures;

namespace Watchkeep.Tests
{
    internal static class ErrorTests
    {
        public static void ARefusalHasACodeAndAMessageAndChangesNothing()
        {
            using World world = Field();
            var (guard, gone) = (AddGuard(world), AddGuard(world, 5, 5));
            world.RemoveAgent(gone);
            ulong before = world.Checksum();
            Refused(ErrorCode.StaleId, () => world.Agent(gone));
            Refused(ErrorCode.StaleId, () => world.RemoveTarget(default));
            Refused(ErrorCode.StaleId, () => world.NameOf(default));
            Refused(ErrorCode.StaleId, () => world.SetAgentPositions(new[] { guard, gone }, new[] { At(9, 9), At(8, 8) }));
            Refused(ErrorCode.OutOfRange, () => world.SetAgentPosition(guard, new Vector2(float.NaN, 0)), "NaN");
            Refused(ErrorCode.OutOfRange, () => world.SetTerrain(default, Terrain.Floor.WithCost(100)), "100");
            Refused(ErrorCode.UnknownName, () => world.SetAgentState(guard, "träumen"), "träumen");
            Refused(ErrorCode.Map, () => world.SetDoorState(new Cell(1, 1), DoorState.Open), "(1, 1)");
            Refused(ErrorCode.InvalidArgument, () => world.SetAgentScale(guard, (Stat)99, 1), "99");
            Refused(ErrorCode.InvalidArgument, () => world.Recording(), "not recording");
            Equal(before, world.Checksum());
        }

        public static void BadFilesAreRefused()
        {
            using World world = Field();
            byte[] save = world.Save();
            Refused(ErrorCode.BadFile, () => World.Load(default));
            Refused(ErrorCode.BadFile, () => World.Load(save.AsSpan(0, save.Length - 1)));
            Refused(ErrorCode.BadFile, () => Replay.Load(save));
            Refused(ErrorCode.BadFile, () => Level.Import(Bytes("<map")));
            Refused(ErrorCode.BadFile, () => Behavior.FromToml("version = 1\nstart = "), "line 2");
            Refused(ErrorCode.UnknownName, () => Behavior.Stock("wizard"), "guard");
        }

        public static void TextThatCWouldChangeIsRefused()
        {
            using World world = Field();
            AgentId guard = AddGuard(world);
            Equal("name", Throws<ArgumentException>(() => world.SetAgentName(guard, "Ann\0e"), "NUL at index 3").ParamName);
            Throws<ArgumentException>(() => world.SetAgentName(guard, "Ann\ud800"), "surrogate");
            Throws<ArgumentException>(() => world.MakeNoise(new Noise(At(1, 1)) { Kind = "\udc00" }), "surrogate");
            Throws<ArgumentException>(() => Behavior.FromToml(Gunner + "\0["), "NUL");
            Throws<ArgumentException>(() => Level.Import(default, new ImportDef { WallRules = { "any\0" } }), "NUL");
            Equal(null, world.NameOf(guard));
            world.SetAgentName(guard, "Åsa 🗝");
            Equal("Åsa 🗝", world.Agent(guard).Name());
        }

        public static void BadArgumentsAreNamed()
        {
            using World world = Field();
            AgentId guard = AddGuard(world);
            Throws<ArgumentNullException>(() => world.SetAgentState(guard, null!), "state");
            Throws<ArgumentNullException>(() => world.AddAgent(new AgentDef(null!, At(1, 1))), "behavior");
            Throws<ArgumentNullException>(() => world.AddCollider(null!, Terrain.Wall), "shape");
            Throws<ArgumentOutOfRangeException>(() => world.SetAgentSquad(guard, -1), "squad");
            Throws<ArgumentOutOfRangeException>(() => Terrain.Floor.WithCost(256), "cost");
            Throws<ArgumentOutOfRangeException>(() => new Grid(-1, 1).Dispose(), "width");
            Throws<ArgumentException>(() => world.MakeNoise(default(Noise)), "constructor");
            Throws<ArgumentException>(() => world.Intents(new[] { guard }, default), "1 agents, but 0 intents");
            Throws<ArgumentException>(() => world.SetAgentPositions(new[] { guard }, new Vector2[2]), "2 positions");
            Throws<WatchkeepException>(() => new Grid(2, 2, new Terrain[3]).Dispose(), "3");
        }
    }
}
