using System;
using Watchkeep.Native;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep
{
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Creates the world that was saved. It goes on as the original would, and the same ids name the same things.
        /// </summary>
        public static World Load(ReadOnlySpan<byte> bytes) => Load(bytes, out _);

        /// <summary>Creates the world that was saved, and gives back your own bytes.</summary>
        public static World Load(ReadOnlySpan<byte> bytes, out byte[] attachment)
        {
            WkWorldId loaded;
            WkBuffer own;
            fixed (byte* first = &Spans.First(bytes))
            {
                Results.Check(wk_world_load(first, (nuint)bytes.Length, &loaded, &own));
            }
            var world = new World(loaded);
            attachment = Results.TakeBytes(own);
            return world;
        }

        /// <summary>
        /// Saves everything in the world, with bytes of your own. The save opens in every binding and every later
        /// release.
        /// </summary>
        public byte[] Save(ReadOnlySpan<byte> attachment = default)
        {
            WkBuffer bytes;
            fixed (byte* first = &Spans.First(attachment))
            {
                Handle.Check(wk_world_save(Id, first, (nuint)attachment.Length, &bytes));
            }
            return Results.TakeBytes(bytes);
        }

        /// <summary>
        /// Makes this world equal to another, in the buffers that it has. Use it both to take a snapshot and to roll
        /// back.
        /// </summary>
        public void CopyFrom(World source)
        {
            Handle.Check(wk_world_copy_from(Id, (source ?? throw new ArgumentNullException(nameof(source))).Id));
            GC.KeepAlive(source);
        }

        /// <summary>
        /// Creates a snapshot: a world that goes on exactly as this one would. It has no events, and does not record.
        /// </summary>
        public World Clone()
        {
            WkWorldId snapshot;
            Handle.Check(wk_world_clone(Id, &snapshot));
            return new World(snapshot);
        }

        /// <summary>
        /// A hash of everything that can affect the future. It is the same on every platform, within one release.
        /// </summary>
        public ulong Checksum()
        {
            ulong checksum;
            Handle.Check(wk_world_checksum(Id, &checksum));
            return checksum;
        }

        /// <summary>Records every call from now on, in place of any recording so far.</summary>
        public void StartRecording() => Handle.Check(wk_world_start_recording(Id));

        /// <summary>
        /// Records from now on, and writes the recording to that file as it goes, in place of any file there.
        /// <c>watchkeep replay --follow</c> shows it live, and it opens after a crash. The file keeps within
        /// <paramref name="maxBytes"/>, up to 512 MiB, by dropping its oldest part.
        /// </summary>
        public void StreamRecording(string path, long maxBytes = 64 << 20)
        {
            using var arena = Arena.Open();
            Handle.Check(wk_world_stream_recording(Id, arena.Text(path, nameof(path)), (ulong)Math.Max(maxBytes, 0)));
        }

        /// <summary>Why the streamed recording has stopped, as when the disk is full, or null.</summary>
        public WatchkeepException? StreamError()
        {
            var result = wk_world_stream_error(Id);
            if (result == WkResult.Io)
            {
                return Results.Failure(result, null);
            }
            Handle.Check(result);
            return null;
        }

        /// <summary>Ends the recording, and drops it.</summary>
        public void StopRecording() => Handle.Check(wk_world_stop_recording(Id));

        /// <summary>
        /// What has been recorded so far, with bytes of your own. Write it to a <c>.wkrec</c> file for the debugger.
        /// </summary>
        /// <exception cref="WatchkeepException">The world is not recording.</exception>
        public byte[] Recording(ReadOnlySpan<byte> attachment = default)
        {
            WkBuffer bytes;
            fixed (byte* first = &Spans.First(attachment))
            {
                Handle.Check(wk_world_recording(Id, first, (nuint)attachment.Length, &bytes));
            }
            return Results.TakeBytes(bytes);
        }
    }
}
