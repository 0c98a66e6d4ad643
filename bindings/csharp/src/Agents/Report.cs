using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>A message from one agent to others.</summary>
    public readonly struct Report
    {
        private readonly WkReport native;
        private readonly Handle owner;

        internal Report(in WkReport native, Handle owner) => (this.native, this.owner) = (native, owner);

        /// <summary>The sender, which may have been removed since.</summary>
        public AgentId From => native.from;

        /// <summary>What it says.</summary>
        public Topic Topic => (Topic)native.topic;

        /// <summary>What the sender noticed.</summary>
        public Stimulus About => new Stimulus(native.about, owner);

        /// <summary>The tick in which it was said.</summary>
        public long Sent => (long)native.sent;

        /// <summary>The tick in which it arrives.</summary>
        public long Due => (long)native.due;

        /// <summary>Whether it goes by radio. Otherwise it is shouted.</summary>
        public bool ByRadio => native.by_radio;
    }
}
