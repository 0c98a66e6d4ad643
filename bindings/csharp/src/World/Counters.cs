using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>The work that a tick did, in the units of the work budget, and what waits for later ticks.</summary>
    public readonly struct Counters
    {
        private readonly WkCounters native;

        internal Counters(in WkCounters native) => this.native = native;

        /// <summary>The work on sound, squads and paths together.</summary>
        public long Work => (long)native.work;

        /// <summary>The work on sound.</summary>
        public long SoundWork => (long)native.sound_work;

        /// <summary>The work on squads' hunts.</summary>
        public long SquadWork => (long)native.squad_work;

        /// <summary>The work on paths.</summary>
        public long PathWork => (long)native.path_work;

        /// <summary>The agents that wait for a path.</summary>
        public int WaitingPaths => (int)native.waiting_paths;

        /// <summary>The sounds that have not yet reached all their listeners.</summary>
        public int WaitingSounds => (int)native.waiting_sounds;

        /// <summary>The squads that had to skip the tick.</summary>
        public int WaitingSquads => (int)native.waiting_squads;

        /// <summary>The edits to the map that paths do not yet take into account.</summary>
        public int WaitingRepairs => (int)native.waiting_repairs;
    }
}
