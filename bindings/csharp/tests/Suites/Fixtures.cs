using System.Collections.Generic;
using System.Numerics;
using System.Text;

namespace Watchkeep.Tests
{
    /// <summary>What the tests share.</summary>
    internal static class Fixtures
    {
        /// <summary>Starts a task with arguments at each noise, and waits for the answer.</summary>
        public const string Gunner = @"
    version = 1
    name = 'gunner'
    start = 'waiting'
    signals = { ammo = 6 }
    [body]
    [hearing]
    range = 8
    [states.waiting]
    rules = [{ if = { hears = 'gunshot' }, enter = 'firing' }]
    [states.firing]
    on_entry = [{ task = { name = 'shoot', args = { shots = 3, aimed = true, weapon = 'Gewehr №1 🔫' } } }]
    rules = [
        { if = { task = 'done' }, do = [{ emit = 'fired' }], enter = 'waiting' },
        { if = { task = 'failed' }, do = [{ emit = 'jammed' }], enter = 'waiting' },
    ]";

        /// <summary>A world of 20 by 10 cells with no walls.</summary>
        public static World Field()
        {
            using var grid = new Grid(20, 10);
            return new World(new WorldDef(grid) { TickSeconds = 0.05f });
        }

        public static Vector2 At(int x, int y) => Host.Center(x, y);

        public static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text);

        /// <summary>Adds a stock guard who faces right.</summary>
        public static AgentId AddGuard(World world, int x = 2, int y = 2)
        {
            using var guard = Behavior.Stock("guard");
            return world.AddAgent(new AgentDef(guard, At(x, y)) { Facing = Vector2.UnitX });
        }

        /// <summary>Plays so many ticks, and gives their events.</summary>
        public static List<Event> Play(World world, int ticks)
        {
            var (host, events) = (new Host(world, Movement.Free), new List<Event>());
            for (int tick = 0; tick < ticks; tick++)
            {
                host.Tick(null);
                events.AddRange(world.Events.ToArray());
            }
            return events;
        }
    }
}
