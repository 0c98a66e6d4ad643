using System.Numerics;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>
    /// An agent. Its properties are as they were when <see cref="World.Agent"/> gave it, and its methods ask the world
    /// now.
    /// </summary>
    public readonly unsafe partial struct Agent
    {
        private readonly WkAgent native;
        private readonly World world;

        internal Agent(in WkAgent native, World world) => (this.native, this.world) = (native, world);

        /// <summary>Its id.</summary>
        public AgentId Id => native.id;

        /// <summary>The number of your own that it was given.</summary>
        public ulong Tag => native.tag;

        /// <summary>The number by which the debugger names it.</summary>
        public int Number => (int)native.number;

        /// <summary>The floor that it is on.</summary>
        public int Floor => (int)native.floor;

        /// <summary>
        /// Where you last said it was, rounded to 1/1024 of a cell. Move the body from a position of your own.
        /// </summary>
        public Vector2 Position => native.position;

        /// <summary>The cell that it is in.</summary>
        public Cell Cell => native.cell;

        /// <summary>How it wants to move.</summary>
        public Intent Intent => new Intent(native.intent);

        /// <summary>Its state. Of nested states, this is the innermost.</summary>
        public string State => Owner.Text(native.state);

        /// <summary>The kind that it was given.</summary>
        public string? Kind => Owner.TextOrNull(native.kind);

        /// <summary>The pattern that it is playing.</summary>
        public string? Pattern => Owner.TextOrNull(native.pattern);

        /// <summary>From 0 to 1, or null if its behaviour has no suspicion.</summary>
        public float? Suspicion => Numbers.OrNull(native.suspicion);

        /// <summary>The highest level that its suspicion has reached and not left.</summary>
        public string? SuspicionLevel => Owner.TextOrNull(native.suspicion_level);

        /// <summary>The height that its behaviour's <c>want_y</c> last chose.</summary>
        public float? WantedY => Numbers.OrNull(native.wanted_y);

        /// <summary>Its team.</summary>
        public int Team => (int)native.team;

        /// <summary>Its squad.</summary>
        public int? Squad => Numbers.OrNull(native.squad);

        /// <summary>Its part in its squad's work.</summary>
        public Role? Role => native.role == WkRole.None ? null : (Role)native.role;

        /// <summary>Why it makes no progress, if it is stuck.</summary>
        public StuckCause? Stuck => native.stuck == WkStuckCause.None ? null : (StuckCause)native.stuck;

        /// <summary>0 if it thought in the last tick.</summary>
        public int TicksSinceThink => (int)native.ticks_since_think;

        /// <summary>1 if it thinks in the next tick.</summary>
        public int TicksUntilThink => (int)native.ticks_until_think;

        /// <summary>Where it is heading.</summary>
        public Cell? Destination => DestinationFloor.HasValue ? native.destination : (Cell?)null;

        /// <summary>The floor of its destination.</summary>
        public int? DestinationFloor => Numbers.OrNull(native.destination_floor);

        /// <summary>The point that you sent it to.</summary>
        public Vector2? SentTo => native.is_sent ? native.sent_to : (Vector2?)null;

        /// <summary>False while you have suspended it.</summary>
        public bool IsEnabled => native.is_enabled;

        /// <summary>Whether it crouches.</summary>
        public bool IsCrouching => native.is_crouching;

        /// <summary>Whether it reports to its squad by radio.</summary>
        public bool HasRadio => native.has_radio;

        /// <summary>Whom it follows.</summary>
        public Subject? Leader => native.leader.OrNull;

        /// <summary>The link that it has entered, until you have carried it across.</summary>
        public LinkId? Link => native.link.OrNull;

        /// <summary>The spot that it has claimed.</summary>
        public SpotId? Spot => native.spot.OrNull;

        /// <summary>The hiding place that it is opening.</summary>
        public SpotId? OpeningHidingPlace => native.opening_hiding_place.OrNull;

        /// <summary>The threat that it has committed to.</summary>
        public ChosenTarget? Target => native.target.subject.OrNull.HasValue ? new ChosenTarget(native.target) : null;

        /// <summary>The task that it waits for. After a load or a rollback, this tells what to carry on with.</summary>
        public AgentTask? Task => native.task.id.OrNull.HasValue ? new AgentTask(native.task, Owner) : null;

        /// <summary>What its current hunt began from.</summary>
        public Stimulus? Clue => StimulusOrNull(native.clue);

        private Handle Owner => world.Handle;

        private Stimulus? StimulusOrNull(in WkStimulus stimulus) =>
            stimulus.kind == WkStimulusKind.None ? null : new Stimulus(stimulus, Owner);
    }
}
