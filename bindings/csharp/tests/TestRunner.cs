using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Watchkeep.Tests
{
    /// <summary>Runs every public static method of the classes whose names end in "Tests".</summary>
    internal static class TestRunner
    {
        public static bool Run()
        {
            var tests = typeof(TestRunner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToList();
            int passed = tests.Count(Passes);
            Console.WriteLine($"{passed} of {tests.Count} tests pass on {RuntimeInformation.FrameworkDescription}.");
            return passed > 0 && passed == tests.Count;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException error)
            {
                Console.WriteLine($"FAILED {test.DeclaringType.Name}.{test.Name}: {error.InnerException}\n");
                return false;
            }
        }
    }
}
