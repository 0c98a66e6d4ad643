using System;

namespace Watchkeep
{
    /// <summary>Threads that you lend to <see cref="World.StepOn"/>. The library starts none itself.</summary>
    public interface IThreads
    {
        /// <summary>How many jobs can run at once.</summary>
        int Count { get; }

        /// <summary>
        /// Calls the job with each index below the count, in any order and on any threads, and returns when all
        /// have finished. <c>Parallel.For(0, jobCount, job)</c> does that. It must not use the world.
        /// </summary>
        void Run(int jobCount, Action<int> job);
    }
}
