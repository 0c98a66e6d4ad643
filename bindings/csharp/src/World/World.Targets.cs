using System.Collections.Generic;
using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Adds something for agents to see, such as the player. It is on no team, and fully exposed.
        /// </summary>
        public TargetId AddTarget(Vector2 position)
        {
            WkTargetId target;
            Handle.Check(wk_world_add_target(Id, position, &target));
            return target;
        }

        /// <summary>Removes a target. Agents still remember where they saw it.</summary>
        public void RemoveTarget(TargetId target) => Handle.Check(wk_world_remove_target(Id, target));

        /// <summary>Reports where a target is.</summary>
        public void SetTargetPosition(TargetId target, Vector2 position) =>
            Handle.Check(wk_world_set_target_position(Id, target, position));

        /// <summary>How much of a target shows, from 0 to 1. At 0.5 it is seen half as far.</summary>
        public void SetTargetExposure(TargetId target, float exposure) =>
            Handle.Check(wk_world_set_target_exposure(Id, target, exposure));

        /// <summary>A target that crouches is hidden by a low wall within two tiles of it.</summary>
        public void SetTargetCrouching(TargetId target, bool isCrouching) =>
            Handle.Check(wk_world_set_target_crouching(Id, target, isCrouching));

        /// <summary>
        /// Makes a target solid, so that bodies steer round it and doors do not shut on it. At 0 it is not solid.
        /// </summary>
        public void SetTargetRadius(TargetId target, float radius) =>
            Handle.Check(wk_world_set_target_radius(Id, target, radius));

        /// <summary>
        /// Puts a target in a hiding place, or with null lets it out. Whoever sees that place in the next tick sees it
        /// go in.
        /// </summary>
        public void SetTargetHiding(TargetId target, SpotId? hidingPlace) =>
            Handle.Check(wk_world_set_target_hiding(Id, target, hidingPlace.GetValueOrDefault()));

        /// <summary>The targets of every floor.</summary>
        public List<Target> Targets(List<Target>? into = null)
        {
            var room = Room<WkTarget>.OfThread;
            while (room.Grew(wk_world_targets(Id, room.Items, room.Capacity, room.Count), Handle)) { }
            return room.ToList(into, Handle, static (target, _) => new Target(target));
        }

        /// <summary>
        /// Makes an agent see a target in the next tick, for games with their own raycasts. Clarity, from 0 to 1,
        /// scales how fast suspicion builds.
        /// </summary>
        public void ReportSighting(AgentId agent, TargetId target, float clarity) =>
            Handle.Check(wk_world_report_sighting(Id, agent, target, clarity));

        /// <summary>
        /// Leaves a mark of that kind, such as "scent", which fades over so many seconds. Call it in each tick.
        /// </summary>
        public void LeaveTrail(string kind, Vector2 position, float seconds)
        {
            using var arena = Arena.Open();
            Handle.Check(wk_world_leave_trail(Id, arena.Text(kind, nameof(kind)), position, seconds));
        }

        /// <summary>The marks of that kind.</summary>
        public List<Mark> Trail(string kind, List<Mark>? into = null)
        {
            using var arena = Arena.Open();
            var room = Room<WkMark>.OfThread;
            while (room.Grew(
                wk_world_trail(Id, arena.Text(kind, nameof(kind)), room.Items, room.Capacity, room.Count), Handle))
            {
            }
            return room.ToList(into, Handle, static (mark, _) => new Mark(mark));
        }

        /// <summary>Makes an ordinary noise, which agents hear in the next tick.</summary>
        public void MakeNoise(Vector2 position) => Handle.Check(wk_world_make_noise(Id, position, null));

        /// <summary>Makes a noise, which agents hear in the next tick.</summary>
        public void MakeNoise(Noise noise)
        {
            using var arena = Arena.Open();
            WkNoiseDef native = Noise.ToNative(noise, arena);
            Handle.Check(wk_world_make_noise(Id, noise.Position, &native));
        }
    }
}
