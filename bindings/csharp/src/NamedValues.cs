using System;
using Watchkeep.Native;

namespace Watchkeep
{
    /// <summary>
    /// The arguments of a task, or the properties of a map's object. Each lookup gives the first match, or null.
    /// </summary>
    public sealed class NamedValues
    {
        private readonly NamedValue[] values;

        internal unsafe NamedValues(WkValue* native, nuint count, Handle owner)
        {
            values = new NamedValue[(int)count];
            for (int index = 0; index < values.Length; index++)
            {
                values[index] = new NamedValue(native[index], owner);
            }
        }

        /// <summary>All of them.</summary>
        public ReadOnlySpan<NamedValue> All => values;

        /// <summary>The number of that name.</summary>
        public double? Number(string name) => Get(name) is { Kind: ValueKind.Number } value ? value.Number : null;

        /// <summary>The flag of that name.</summary>
        public bool? Flag(string name) => Get(name) is { Kind: ValueKind.Flag } value ? value.Number != 0 : null;

        /// <summary>The text of that name.</summary>
        public string? Text(string name) => Get(name) is { Kind: ValueKind.Text } value ? value.Text : null;

        /// <summary>The value of that name, of any kind.</summary>
        public NamedValue? Get(string name)
        {
            foreach (NamedValue value in values)
            {
                if (value.Name == name)
                {
                    return value;
                }
            }
            return null;
        }
    }
}
