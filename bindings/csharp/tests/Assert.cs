using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Watchkeep.Tests
{
    /// <summary>Checks that throw when they fail.</summary>
    internal static class Assert
    {
        public static void True(bool condition, [CallerLineNumber] int line = 0) => Equal(true, condition, line);

        public static void Equal<T>(T expected, T found, [CallerLineNumber] int line = 0)
        {
            if (!EqualityComparer<T>.Default.Equals(expected, found))
            {
                throw new InvalidOperationException($"line {line}: expected {expected}, found {found}");
            }
        }

        public static void Same<T>(IEnumerable<T> expected, IEnumerable<T> found, [CallerLineNumber] int line = 0) =>
            Equal(string.Join(" | ", expected), string.Join(" | ", found), line);

        public static T Throws<T>(Action call, string words = "", [CallerLineNumber] int line = 0)
            where T : Exception
        {
            try
            {
                call();
            }
            catch (T error)
            {
                Equal(words, error.Message.Contains(words) ? words : error.Message, line);
                return error;
            }
            throw new InvalidOperationException($"line {line}: expected a {typeof(T).Name}");
        }

        public static void Refused(ErrorCode code, Action call, string words = "", [CallerLineNumber] int line = 0) =>
            Equal(code, Throws<WatchkeepException>(call, words, line).Code, line);
    }
}
