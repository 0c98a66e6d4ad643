using System.Collections.Generic;
using System.Numerics;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    public readonly unsafe partial struct Agent
    {
        /// <summary>What the debugger calls it, if it was given a name.</summary>
        public string? Name() => world.NameOf(Id);

        /// <summary>Creates a copy of its behaviour.</summary>
        public Behavior Behavior()
        {
            WkBehaviorId behavior;
            Owner.Check(wk_agent_behavior(world.Id, Id, &behavior));
            return new Behavior(behavior);
        }

        /// <summary>Whether that is its state, or one in which its state is nested.</summary>
        public bool IsInState(string state)
        {
            using var arena = Arena.Open();
            WkBool isIn;
            Owner.Check(wk_agent_is_in_state(world.Id, Id, arena.Text(state, nameof(state)), &isIn));
            return isIn;
        }

        /// <summary>Whether it has the token of that name, which its behaviour asked for.</summary>
        public bool HasToken(string name)
        {
            using var arena = Arena.Open();
            WkBool hasToken;
            Owner.Check(wk_agent_has_token(world.Id, Id, arena.Text(name, nameof(name)), &hasToken));
            return hasToken;
        }

        /// <summary>Whether it has seen through that subject in that disguise, or has been told of it.</summary>
        public bool HasRecognized(Subject subject, string disguise)
        {
            using var arena = Arena.Open();
            WkBool hasRecognized;
            Owner.Check(wk_agent_has_recognized(world.Id, Id, subject, arena.Text(disguise, nameof(disguise)),
                &hasRecognized));
            return hasRecognized;
        }

        /// <summary>The factor that you set, or else 1.</summary>
        public float Scale(Stat stat)
        {
            float factor;
            Owner.Check(wk_agent_scale(world.Id, Id, (WkStat)stat, &factor));
            return factor;
        }

        /// <summary>The value of a signal, or null if its behaviour has none of that name.</summary>
        public float? Signal(string name)
        {
            using var arena = Arena.Open();
            float value;
            Owner.Check(wk_agent_signal(world.Id, Id, arena.Text(name, nameof(name)), &value));
            return Numbers.OrNull(value);
        }

        /// <summary>The cells that it has still to enter, as far as any link.</summary>
        public List<Cell> Path(List<Cell>? into = null)
        {
            var room = Room<WkCell>.OfThread;
            while (room.Grew(wk_agent_path(world.Id, Id, room.Items, room.Capacity, room.Count), Owner)) { }
            return room.ToList<Cell>(into, Owner, static (cell, _) => cell);
        }

        /// <summary>Its places of that name, which you gave or its behaviour remembered.</summary>
        public List<Place> Places(string name, List<Place>? into = null)
        {
            using var arena = Arena.Open();
            byte* text = arena.Text(name, nameof(name));
            var room = Room<WkFloorPosition>.OfThread;
            while (room.Grew(wk_agent_places(world.Id, Id, text, room.Items, room.Capacity, room.Count), Owner)) { }
            return room.ToList(into, Owner, (place, _) => new Place(name, place.position) { Floor = (int)place.floor });
        }

        /// <summary>What it means to check, the most important first.</summary>
        public List<Stimulus> Leads(List<Stimulus>? into = null)
        {
            var room = Room<WkStimulus>.OfThread;
            while (room.Grew(wk_agent_leads(world.Id, Id, room.Items, room.Capacity, room.Count), Owner)) { }
            return room.ToList(into, Owner, static (lead, owner) => new Stimulus(lead, owner));
        }

        /// <summary>Where and when it last saw a target, if it remembers.</summary>
        public Stimulus? LastSeen(TargetId target)
        {
            WkStimulus sighting;
            Owner.Check(wk_agent_last_seen(world.Id, Id, target, &sighting));
            return StimulusOrNull(sighting);
        }

        /// <summary>The reports that it has sent, and that have not yet arrived.</summary>
        public List<Report> Reports(List<Report>? into = null)
        {
            var room = Room<WkReport>.OfThread;
            while (room.Grew(wk_agent_reports(world.Id, Id, room.Items, room.Capacity, room.Count), Owner)) { }
            return room.ToList(into, Owner, static (report, owner) => new Report(report, owner));
        }

        /// <summary>The cells of its floor, from min to max, at whose centre it would now see a target.</summary>
        public List<SeenCell> CellsInSight(Cell min, Cell max, List<SeenCell>? into = null)
        {
            var room = Room<WkSeenCell>.OfThread;
            while (room.Grew(
                wk_agent_cells_in_sight(world.Id, Id, min, max, room.Items, room.Capacity, room.Count), Owner))
            {
            }
            return room.ToList(into, Owner, static (cell, _) => new SeenCell(cell));
        }

        /// <summary>
        /// The corners of its vision cone, clockwise, for a target with this much light on it, from 0 to 1. The
        /// outline is sampled, so use it only to draw.
        /// </summary>
        public List<Vector2> SightOutline(float light, List<Vector2>? into = null)
        {
            var room = Room<WkVec2>.OfThread;
            while (room.Grew(wk_agent_sight_outline(world.Id, Id, light, room.Items, room.Capacity, room.Count), Owner))
            {
            }
            return room.ToList<Vector2>(into, Owner, static (corner, _) => corner);
        }

        /// <summary>The summary of its search map, or null if it is not hunting.</summary>
        public SearchMap? SearchMap()
        {
            WkSearchMap map;
            Owner.Check(wk_agent_search_map(world.Id, Id, &map));
            return map.is_hunting ? new SearchMap(map) : null;
        }

        /// <summary>
        /// The cells of its search map on floor 0, or on that of the <see cref="World.OnFloor"/> view that gave this
        /// agent.
        /// </summary>
        public List<SearchCell> SearchMapCells(List<SearchCell>? into = null)
        {
            var room = Room<WkChance>.OfThread;
            while (room.Grew(wk_agent_search_map_cells(world.Id, Id, room.Items, room.Capacity, room.Count), Owner)) { }
            return room.ToList(into, Owner, static (cell, _) => new SearchCell(cell));
        }
    }
}
