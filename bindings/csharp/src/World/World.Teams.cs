using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    public sealed unsafe partial class World
    {
        /// <summary>Says what a target is, such as "body", for behaviours to tell it from others.</summary>
        public void SetTargetKind(TargetId target, string? kind)
        {
            using var arena = Arena.Open();
            Handle.Check(wk_world_set_target_kind(Id, target, arena.Text(kind ?? "", nameof(kind))));
        }

        /// <summary>
        /// Says what an agent is. Others see it if their behaviour asks for that kind, even while it is disabled.
        /// </summary>
        public void SetAgentKind(AgentId agent, string? kind)
        {
            using var arena = Arena.Open();
            Handle.Check(wk_world_set_agent_kind(Id, agent, arena.Text(kind ?? "", nameof(kind))));
        }

        /// <summary>The kind that a target or an agent was given.</summary>
        public string? KindOf(Subject subject)
        {
            byte* kind;
            Handle.Check(wk_world_kind_of(Id, subject, &kind));
            return Handle.TextOrNull(kind);
        }

        /// <summary>Says what the debugger calls a target. Agents never learn it.</summary>
        public void SetTargetName(TargetId target, string name)
        {
            using var arena = Arena.Open();
            Handle.Check(wk_world_set_target_name(Id, target, arena.Text(name, nameof(name))));
        }

        /// <summary>Says what the debugger calls an agent.</summary>
        public void SetAgentName(AgentId agent, string name)
        {
            using var arena = Arena.Open();
            Handle.Check(wk_world_set_agent_name(Id, agent, arena.Text(name, nameof(name))));
        }

        /// <summary>The name that a target or an agent was given.</summary>
        public string? NameOf(Subject subject)
        {
            WkBuffer name;
            Handle.Check(wk_world_name_of(Id, subject, &name));
            return Results.TakeTextUnlessEmpty(name);
        }

        /// <summary>Moves an agent to another team.</summary>
        public void SetAgentTeam(AgentId agent, int team) =>
            Handle.Check(wk_world_set_agent_team(Id, agent, Numbers.Unsigned(team, nameof(team))));

        /// <summary>Puts a target on a team, or on none.</summary>
        public void SetTargetTeam(TargetId target, int? team) =>
            Handle.Check(wk_world_set_target_team(Id, target, Numbers.OrNone(team, nameof(team))));

        /// <summary>
        /// Says how two teams treat each other, both ways. Until then a team is hostile to others' targets, and neutral
        /// to their agents.
        /// </summary>
        public void SetRelation(int team, int other, Relation relation) =>
            Handle.Check(wk_world_set_relation(Id, Numbers.Unsigned(team, nameof(team)),
                Numbers.Unsigned(other, nameof(other)), (WkRelation)relation));

        /// <summary>How the agents of two teams treat each other.</summary>
        public Relation Relation(int team, int other)
        {
            WkRelation relation;
            Handle.Check(wk_world_relation(Id, Numbers.Unsigned(team, nameof(team)),
                Numbers.Unsigned(other, nameof(other)), &relation));
            return (Relation)relation;
        }

        /// <summary>Moves an agent to a squad, or out of any. A squad has up to 64 members.</summary>
        public void SetAgentSquad(AgentId agent, int? squad) =>
            Handle.Check(wk_world_set_agent_squad(Id, agent, Numbers.OrNone(squad, nameof(squad))));

        /// <summary>Gives an agent a radio, or takes it away.</summary>
        public void SetAgentRadio(AgentId agent, bool hasRadio) =>
            Handle.Check(wk_world_set_agent_radio(Id, agent, hasRadio));

        /// <summary>Tells a squad that somebody is at this position, as a camera would. They hunt from there.</summary>
        public void TipOff(int squad, Vector2 position) =>
            Handle.Check(wk_world_tip_off(Id, Numbers.Unsigned(squad, nameof(squad)), position));

        /// <summary>Tells a squad that somebody was there so many seconds ago. The search starts wider.</summary>
        public void TipOffWithAge(int squad, Vector2 position, float seconds) =>
            Handle.Check(wk_world_tip_off_with_age(Id, Numbers.Unsigned(squad, nameof(squad)), position, seconds));
    }
}
