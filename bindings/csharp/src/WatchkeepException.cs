using System;

namespace Watchkeep
{
    /// <summary>The library refused a call, and changed nothing. The message names the cause.</summary>
    public sealed class WatchkeepException : Exception
    {
        internal WatchkeepException(ErrorCode code, string message, Exception? cause)
            : base(message, cause) => Code = code;

        /// <summary>The kind of failure. Test this, since the wording of messages may change.</summary>
        public ErrorCode Code { get; }
    }
}
