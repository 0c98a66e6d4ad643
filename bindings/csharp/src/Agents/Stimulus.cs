using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>
    /// Something that an agent noticed, as it believes it to be. In its memory this is a lead, or last known position.
    /// </summary>
    public readonly unsafe struct Stimulus
    {
        private readonly WkStimulus native;
        private readonly Handle owner;

        internal Stimulus(in WkStimulus native, Handle owner) => (this.native, this.owner) = (native, owner);

        /// <summary>How it was noticed.</summary>
        public StimulusKind Kind => (StimulusKind)native.kind;

        /// <summary>
        /// Where it was. A noise that came round walls seems to be at the opening that it came through.
        /// </summary>
        public Cell Cell => native.cell;

        /// <summary>The floor of that cell.</summary>
        public int Floor => (int)native.floor;

        /// <summary>
        /// For such a noise, the cell beside the agent from which it arrived. Otherwise <see cref="Cell"/>.
        /// </summary>
        public Cell ComesFrom => native.comes_from;

        /// <summary>When it was noticed.</summary>
        public long Tick => (long)native.tick;

        /// <summary>Who was seen.</summary>
        public Subject? Subject => native.subject.OrNull;

        /// <summary>The hiding place that the subject was seen to enter.</summary>
        public SpotId? HidingPlace => native.hiding_place.OrNull;

        /// <summary>The kind that you gave it, such as "gunshot".</summary>
        public string? NamedKind => owner.TextOrNull(native.named_kind);
    }
}
