using System;
using System.Linq;
using System.Numerics;
using static Watchkeep.Tests.Assert;
using static Watchkeep.Tests.Fixtures;

namespace Watchkeep.Tests
{
    internal static class AgentTests
    {
        public static void SettingsReachTheAgent()
        {
            using World world = Field();
            world.ReserveAgents(40);
            var def = new AgentDef(Behavior.Stock("guard"), At(3, 4))
            {
                Tag = ulong.MaxValue,
                Team = 2,
                Kind = "cook",
                Name = "Bo",
            };
            var ids = Enumerable.Range(0, 40).Select(_ => world.AddAgent(def)).ToList();
            Same(ids, world.Agents.ToArray());
            Agent agent = world.Agent(new AgentId(ids[39].Value));
            Equal((ulong.MaxValue, 2, "cook", "Bo", new Cell(3, 4)),
                (agent.Tag, agent.Team, agent.Kind, agent.Name(), agent.Cell));
            True(agent.Squad == null && agent.Role == null && agent.Leader == null && agent.Target == null
                && !agent.IsCrouching);
            Equal(40, ids.Concat(ids).ToHashSet().Count);
            world.Step();
            Same(ids, world.AwakeAgents.ToArray());
        }

        public static void ASentAgentArrivesOnce()
        {
            using World world = Field();
            AgentId guard = AddGuard(world);
            world.SendAgent(guard, At(6, 5));
            Equal(At(6, 5), world.Agent(guard).SentTo);
            Event arrival = Play(world, 200).Single(it => it.Kind == EventKind.Arrived);
            Equal((At(6, 5), 0), (arrival.Position, arrival.Floor));
            world.ReleaseAgent(guard);
            Equal(null, world.Agent(guard).SentTo);
        }

        public static void ARouteAndPlacesAreReplaced()
        {
            using World world = Field();
            AgentId guard = AddGuard(world);
            world.SetAgentRoute(guard, new[] { new Waypoint(At(7, 2)) { PauseSeconds = 60, Facing = -Vector2.UnitY } });
            world.SetAgentPlace(guard, "alarm", new[] { At(1, 1), At(8, 8) });
            Play(world, 200);
            Agent agent = world.Agent(guard);
            Equal((new Cell(7, 2), -Vector2.UnitY), (agent.Cell, agent.Intent.Facing));
            Same(new[] { At(1, 1), At(8, 8) }, agent.Places("alarm").ConvertAll(place => place.Position));
            world.SetAgentPlaceOnFloors(guard, "alarm", new[] { (0, At(3, 4)) });
            Same(new[] { At(3, 4) }, world.Agent(guard).Places("alarm").ConvertAll(place => place.Position));
        }

        public static void OrdersChangeALivingAgent()
        {
            using World world = Field();
            AgentId guard = AddGuard(world);
            world.AddLead(guard, "coin", At(9, 3));
            Stimulus lead = world.Agent(guard).Leads().Single();
            Equal((StimulusKind.Lead, "coin", new Cell(9, 3)), (lead.Kind, lead.NamedKind, lead.Cell));
            world.ClearAgentMemory(guard);
            Equal(0, world.Agent(guard).Leads().Count);
            world.SetAgentScale(guard, Stat.Speed, 2);
            Equal((2, 1), (world.Agent(guard).Scale(Stat.Speed), world.Agent(guard).Scale(Stat.Sight)));
            world.SetAgentBehavior(guard, Behavior.FromToml(Gunner));
            world.SetAgentState(guard, "firing");
            Play(world, 2);
            True(world.Agent(guard).IsInState("firing") && !world.Agent(guard).HasToken("attack"));
        }

        public static void KindsTeamsAndLeadersAreSetAndCleared()
        {
            using World world = Field();
            var (guard, player) = (AddGuard(world), world.AddTarget(At(9, 9)));
            world.SetTargetKind(player, "cook");
            world.SetAgentKind(guard, "guard");
            world.SetTargetName(player, "Mo");
            world.SetAgentLeader(guard, player);
            world.SetAgentTeam(guard, 3);
            world.SetRelation(3, 4, Relation.Hostile);
            Equal(("cook", "guard", "Mo"), (world.KindOf(player), world.KindOf(guard), world.NameOf(player)));
            Equal((new Subject(player), 3), (world.Agent(guard).Leader, world.Agent(guard).Team));
            Equal((Relation.Hostile, Relation.Neutral), (world.Relation(4, 3), world.Relation(3, 5)));
            True(!world.Agent(guard).HasRecognized(player, "cook"));
            world.SetTargetKind(player, null);
            world.SetAgentLeader(guard, null);
            True(world.KindOf(player) == null && world.Agent(guard).Leader == null);
        }

        public static void ASoldierChoosesTheTargetThatItSees()
        {
            using World world = Field();
            AgentId soldier = world.AddAgent(new AgentDef(Behavior.Stock("soldier"), At(2, 2)) { Facing = Vector2.UnitX });
            TargetId player = world.AddTarget(At(4, 2));
            var cells = world.Agent(soldier).CellsInSight(new Cell(0, 2), new Cell(19, 2));
            True(cells.Any(it => it.Cell == new Cell(3, 2) && it.IsNear) && cells.All(it => it.Cell.X > 0));
            Play(world, 20);
            ChosenTarget target = world.Agent(soldier).Target!.Value;
            Equal((player, At(4, 2), true), (target.Subject.Target, target.Position, target.IsInSight));
        }

        public static void AWallEndsTheVisionCone()
        {
            using World world = Field();
            Agent guard = world.Agent(AddGuard(world));
            True(guard.SightOutline(1).Any(corner => corner.X > 9));
            world.AddCollider(Collider.Line(new[] { At(6, 0), At(6, 9) }), Terrain.Wall);
            True(guard.SightOutline(1).Max(corner => corner.X) is > 5 and <= 7);
            Refused(ErrorCode.OutOfRange, () => guard.SightOutline(2), "light");
        }

        public static void ATipStartsAHunt()
        {
            using World world = Field();
            AgentId guard = AddGuard(world);
            world.SetAgentSquad(guard, 1);
            world.TipOffWithAge(1, At(15, 7), 1);
            var work = Enumerable.Range(0, 40).Select(_ => (Events: Play(world, 1), world.Counters).Counters).ToList();
            True(work.Any(it => it.SquadWork > 0) && work.All(it => it.Work == it.SoundWork + it.SquadWork + it.PathWork));
            True(world.Agent(guard).SearchMap()?.Likeliest != null);
            True(Math.Abs(world.Agent(guard).SearchMapCells().Sum(it => it.Chance) - 1) < 0.05);
        }
    }
}
