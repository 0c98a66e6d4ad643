using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    /// <summary>
    /// Random numbers that are the same on every platform and in every release. They are not cryptographically secure.
    /// </summary>
    public sealed unsafe class SeededRandom
    {
        /// <summary>Different streams of one seed give unrelated numbers.</summary>
        public SeededRandom(ulong seed, ulong stream = 0) => State = wk_random_seeded(seed, stream).state;

        /// <summary>The whole state. Store it to save the generator, and set it to restore that.</summary>
        public ulong State { get; set; }

        /// <summary>Draws a number from low to high, both included.</summary>
        public int Range(int low, int high)
        {
            var random = new WkRandom { state = State };
            int number;
            Results.Check(wk_random_range(&random, low, high, &number));
            State = random.state;
            return number;
        }
    }
}
