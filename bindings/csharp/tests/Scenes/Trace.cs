using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text.RegularExpressions;

namespace Watchkeep.Tests
{
    /// <summary>Prints what a host can see of a world, in the form that the golden crate's check.rs reads.</summary>
    internal sealed class Trace
    {
        private readonly TextWriter output;

        // An event may name an agent that has been removed.
        private readonly Dictionary<AgentId, int> numbers = new();

        public Trace(TextWriter output) => this.output = output;

        public void Scene(string name, object variant) =>
            output.WriteLine($"scene {name}/{variant}".ToLowerInvariant());

        public void Tick(World world)
        {
            output.WriteLine($"tick {world.Tick} {world.Checksum():x16}");
            foreach (AgentId id in world.Agents.ToArray())
            {
                Agent agent = world.Agent(id);
                numbers[id] = agent.Number;
                output.WriteLine($"  {Describe(world, agent)}");
            }
            world.Doors().ForEach(door => output.WriteLine($"  door {door.Cell} {door.State}"));
            foreach (Event it in world.Events.ToArray())
            {
                output.WriteLine($"  event {numbers[it.Agent]} {Describe(it)}");
            }
        }

        private static string Describe(World world, Agent agent)
        {
            using Behavior behavior = agent.Behavior();
            var sightings = world.Targets().Select(target => agent.LastSeen(target.Id)).OfType<Stimulus>();
            var fields = new (string Name, string? Value)[]
            {
                ("at", Describe(agent.Position)),
                ("velocity", Describe(agent.Intent.Velocity)),
                ("facing", Describe(agent.Intent.Facing)),
                ("next", $"{agent.Intent.NextCell}"),
                ("destination", $"{agent.Destination}"),
                ("path", Join(agent.Path().Select(cell => $"{cell.X},{cell.Y}"))),
                ("thinks in", $"{agent.TicksUntilThink}"),
                ("stuck", $"{agent.Stuck}"),
                ("suspicion", $"{agent.Suspicion:G9}{agent.SuspicionLevel}"),
                ("leads", Join(agent.Leads().Select(Describe))),
                ("saw", Join(sightings.Select(Describe))),
                ("squad", $"{agent.Squad}{(agent.HasRadio ? " radio" : "")}"),
                ("role", Regex.Replace($"{agent.Role}", @"\B[A-Z]", "_$0").ToLowerInvariant()),
                ("clue", agent.Clue is Stimulus clue ? Describe(clue) : null),
                ("reports", Join(agent.Reports().Select(report => $"{report.Due}"))),
                ("map", agent.SearchMap() is SearchMap map ? $"{agent.SearchMapCells().Count} {map.Likeliest}" : null),
                ("pattern", agent.Pattern),
                ("signals", Join(behavior.Signals().Select(agent.Signal).OfType<float>().Select(value => $"{value:G9}"))),
                ("wanted y", $"{agent.WantedY:G9}"),
            };
            var given = fields.Where(field => !string.IsNullOrEmpty(field.Value)).Select(field => $"; {field.Name} {field.Value}");
            return $"agent {agent.Number} {agent.State}{string.Concat(given)}";
        }

        private static string Describe(Stimulus it) => $"{it.Kind}{it.Cell}{it.ComesFrom}@{it.Tick}";

        private static string Describe(Vector2 vector) => $"{vector.X:G9},{vector.Y:G9}";

        private static string Join(IEnumerable<string> items) => string.Join(" ", items);

        private string Describe(Event it) => it.Kind switch
        {
            EventKind.StateChanged => $"state {it.Previous} to {it.Name}",
            EventKind.Emitted => $"emitted {it.Name}",
            EventKind.SuspicionChanged => $"suspicion {it.Name}",
            EventKind.DoorUsed => $"door {it.Cell} {it.DoorState}",
            EventKind.Stuck => $"stuck {it.Stuck}",
            EventKind.Told when it.Report is Report report =>
                $"told {report.Topic} by {numbers[report.From]} of {Describe(report.About)}, radio {(report.ByRadio ? "true" : "false")}",
            _ => $"{it.Kind}",
        };
    }
}
