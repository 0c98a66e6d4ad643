using System;

namespace Watchkeep
{
    /// <summary>Something that an agent can see: an agent or a target. Either id converts to it.</summary>
    public readonly struct Subject : IEquatable<Subject>
    {
        /// <summary>That agent.</summary>
        public Subject(AgentId agent) => (Agent, Target) = (agent, null);

        /// <summary>That target.</summary>
        public Subject(TargetId target) => (Agent, Target) = (null, target);

        /// <summary>Its id, if it is an agent.</summary>
        public AgentId? Agent { get; }

        /// <summary>Its id, if it is a target.</summary>
        public TargetId? Target { get; }

        /// <summary>That agent.</summary>
        public static implicit operator Subject(AgentId agent) => new Subject(agent);

        /// <summary>That target.</summary>
        public static implicit operator Subject(TargetId target) => new Subject(target);

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Subject left, Subject right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Subject left, Subject right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Subject other) => Agent == other.Agent && Target == other.Target;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Subject other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Agent, Target);

        /// <inheritdoc/>
        public override string ToString() => $"{Agent}{Target}";
    }
}
