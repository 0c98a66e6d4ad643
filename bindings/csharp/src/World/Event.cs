using System.Numerics;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>Something that happened to an agent in a tick. A property that its kind does not use is null.</summary>
    public readonly unsafe struct Event
    {
        private readonly WkEvent native;
        private readonly Handle owner;

        internal Event(in WkEvent native, Handle owner) => (this.native, this.owner) = (native, owner);

        /// <summary>What happened. Ignore a kind that you do not know.</summary>
        public EventKind Kind => (EventKind)native.kind;

        /// <summary>To whom. It may have been removed since.</summary>
        public AgentId Agent => native.agent;

        /// <summary>The new state, the emitted name, the level of suspicion, or the task's name.</summary>
        public string? Name => owner.TextOrNull(native.name);

        /// <summary>The state that it left.</summary>
        public string? Previous => owner.TextOrNull(native.previous);

        /// <summary>Where it has arrived, or where its link comes out.</summary>
        public Vector2? Position =>
            Kind is EventKind.Arrived or EventKind.LinkEntered ? native.position : (Vector2?)null;

        /// <summary>The cell of the door.</summary>
        public Cell? Cell => Kind == EventKind.DoorUsed ? native.cell : (Cell?)null;

        /// <summary>The floor of that position or cell.</summary>
        public int? Floor => Position.HasValue || Cell.HasValue ? (int)native.floor : null;

        /// <summary>The new state of the door.</summary>
        public DoorState? DoorState => Kind == EventKind.DoorUsed ? (DoorState)native.door_state : null;

        /// <summary>Why it makes no progress.</summary>
        public StuckCause? Stuck => Kind == EventKind.Stuck ? (StuckCause)native.stuck : null;

        /// <summary>The link that it has entered.</summary>
        public LinkId? Link => native.link.OrNull;

        /// <summary>The hiding place that it has opened.</summary>
        public SpotId? Spot => native.spot.OrNull;

        /// <summary>A target that was in that hiding place.</summary>
        public TargetId? Found => native.found.OrNull;

        /// <summary>The task that has started. One that was cancelled has only its id and name.</summary>
        public AgentTask? Task => native.task.id.OrNull.HasValue ? new AgentTask(native.task, owner) : null;

        /// <summary>The report that has reached it.</summary>
        public Report? Report => Kind == EventKind.Told ? new Report(native.report, owner) : null;
    }
}
