using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Watchkeep.Tests
{
    /// <summary>The host of 1,000 guards that benches/src/binding.rs describes.</summary>
    internal static class Benchmark
    {
        public static string Run(string folder)
        {
            using var world = World.Load(File.ReadAllBytes(Path.Combine(folder, "guards.wksave")));
            var walks = MemoryMarshal.Cast<byte, Vector2>(File.ReadAllBytes(Path.Combine(folder, "targets.f32")).AsSpan());
            TargetId[] targets = world.Targets().Select(target => target.Id).ToArray();
            AgentId[] guards = world.Agents.ToArray();
            Vector2[] positions = guards.Select(guard => world.Agent(guard).Position).ToArray();
            var intents = new Intent[guards.Length];
            float seconds = world.TickSeconds;
            world.Prepare();

            TimeSpan began = Process.GetCurrentProcess().TotalProcessorTime;
            for (int tick = 0; tick < walks.Length / targets.Length; tick++)
            {
                for (int number = 0; number < targets.Length; number++)
                {
                    Vector2 position = walks[(tick * targets.Length) + number];
                    world.SetTargetPosition(targets[number], position);
                    if ((tick + number) % 20 == 0)
                    {
                        world.MakeNoise(position);
                    }
                }
                world.Step();
                world.Intents(guards, intents);
                for (int index = 0; index < guards.Length; index++)
                {
                    positions[index] += intents[index].Velocity * seconds;
                }
                world.SetAgentPositions(guards, positions);
            }
            TimeSpan spent = Process.GetCurrentProcess().TotalProcessorTime - began;
            return $"{spent.TotalMilliseconds} {world.Checksum():x16}";
        }
    }
}
