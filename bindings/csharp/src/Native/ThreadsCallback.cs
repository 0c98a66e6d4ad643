using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;
using static Watchkeep.Native.NativeMethods;

namespace Watchkeep.Native
{
    /// <summary>
    /// Runs the jobs of a tick on the game's threads. Each job runs exactly once and has ended before C goes
    /// on, even if the game's code throws, skips a job, repeats one or returns early.
    /// </summary>
    internal sealed unsafe class ThreadsCallback
    {
        private const int Taken = 0;
        private const int Waiting = 1;

        // The field keeps the delegate alive while C has a pointer to it.
        private static readonly RunFunction Function = Run;
        private static readonly IntPtr FunctionPointer = Marshal.GetFunctionPointerForDelegate(Function);

        private readonly Action<int> runJob;
        private IThreads? threads;
        private ExceptionDispatchInfo? failure;
        private IntPtr job;
        private IntPtr jobs;
        private int[] states = Array.Empty<int>();
        private int unfinished;

        public ThreadsCallback() => runJob = RunJob;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void RunFunction(IntPtr context, IntPtr job, IntPtr jobs, UIntPtr jobCount);

        public void Step(Handle owner, WkWorldId world, IThreads lent)
        {
            var native = new WkThreads
            {
                count = Numbers.Unsigned(lent.Count, nameof(lent.Count)),
                run = (void*)FunctionPointer
            };
            var self = GCHandle.Alloc(this);
            native.context = (void*)GCHandle.ToIntPtr(self);
            (threads, failure, owner.IsLocked) = (lent, null, true);
            try
            {
                owner.Check(wk_world_step_on(world, &native));
            }
            finally
            {
                (threads, owner.IsLocked) = (null, false);
                self.Free();
            }
            failure?.Throw();
        }

        [MonoPInvokeCallback(typeof(RunFunction))]
        private static void Run(IntPtr context, IntPtr job, IntPtr jobs, UIntPtr jobCount)
        {
            var callback = (ThreadsCallback)GCHandle.FromIntPtr(context).Target;
            try
            {
                callback.Begin(job, jobs, (int)jobCount);
                callback.threads!.Run((int)jobCount, callback.runJob);
            }
            catch (Exception error)
            {
                callback.failure ??= ExceptionDispatchInfo.Capture(error);
            }
            callback.Finish();
        }

        private void Begin(IntPtr function, IntPtr context, int count)
        {
            if (states.Length < count)
            {
                states = new int[count];
            }
            (job, jobs, unfinished) = (function, context, count);
            for (int index = 0; index < count; index++)
            {
                Volatile.Write(ref states[index], Waiting);
            }
        }

        private void RunJob(int index)
        {
            int[] current = states;
            if (index >= 0 && index < current.Length && Interlocked.Exchange(ref current[index], Taken) == Waiting)
            {
                ((delegate* unmanaged[Cdecl]<IntPtr, nuint, void>)job)(jobs, (nuint)index);
                Interlocked.Decrement(ref unfinished);
            }
        }

        private void Finish()
        {
            for (int index = 0; index < states.Length; index++)
            {
                RunJob(index);
            }
            var wait = default(SpinWait);
            while (Volatile.Read(ref unfinished) > 0)
            {
                wait.SpinOnce();
            }
        }
    }
}
