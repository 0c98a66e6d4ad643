using System;

namespace Watchkeep.Native
{
    /// <summary>
    /// Marks a static method that C calls. IL2CPP and Mono's AOT compiler find the attribute by its name.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => DelegateType = type;

        public Type DelegateType { get; }
    }
}
