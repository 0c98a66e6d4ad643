using System;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Watchkeep.Tests
{
    /// <summary>
    /// The tests of the C# binding, and the hosts that Rust's checks drive. Run it from the checkout's root.
    /// </summary>
    internal static class Program
    {
        private static int Main(string[] args)
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            using var output = new StreamWriter(Console.OpenStandardOutput()) { NewLine = "\n" };
            switch (args.FirstOrDefault(), args.Length)
            {
                case ("test", 1):
                    return TestRunner.Run() ? 0 : 1;
                case ("scenes", 1):
                    var trace = new Trace(output);
                    Guards.Play(trace);
                    Creatures.Play(trace);
                    Cast.Play(trace);
                    return 0;
                case ("exchange", 4):
                    Exchange.Run(args[1], args[2], args[3]);
                    return 0;
                case ("bench", 2):
                    output.WriteLine(Benchmark.Run(args[1]));
                    return 0;
                case ("api", 1):
                    ApiListing.Lines().ToList().ForEach(output.WriteLine);
                    return 0;
                default:
                    Console.Error.WriteLine("Give one of: test, scenes, exchange IN OUT RECORDING, bench FOLDER, api");
                    return 2;
            }
        }
    }
}
