using System.IO;

namespace Watchkeep.Tests
{
    /// <summary>Plays on from a save that another binding made. The golden crate's exchange.rs has the rules.</summary>
    internal static class Exchange
    {
        public static void Run(string input, string output, string recording)
        {
            using var world = World.Load(File.ReadAllBytes(input), out byte[] attachment);
            world.StartRecording();
            var host = new Host(world, Movement.Free);
            for (int tick = 0; tick < 60; tick++)
            {
                host.Tick(null);
            }
            File.WriteAllBytes(output, world.Save(attachment));
            File.WriteAllBytes(recording, world.Recording());
        }
    }
}
