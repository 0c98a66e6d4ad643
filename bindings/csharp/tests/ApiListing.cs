using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Watchkeep.Tests
{
    /// <summary>Lists the public interface for api/csharp.txt, one member a line.</summary>
    internal static class ApiListing
    {
        private const BindingFlags Declared = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        private static readonly Dictionary<Type, string> Keywords = new()
        {
            [typeof(void)] = "void",
            [typeof(bool)] = "bool",
            [typeof(byte)] = "byte",
            [typeof(int)] = "int",
            [typeof(long)] = "long",
            [typeof(ulong)] = "ulong",
            [typeof(float)] = "float",
            [typeof(double)] = "double",
            [typeof(string)] = "string",
            [typeof(object)] = "object",
        };

        public static IEnumerable<string> Lines() => typeof(World).Assembly.GetExportedTypes()
            .OrderBy(type => type.Name, StringComparer.Ordinal)
            .SelectMany(type => Members(type).OrderBy(line => line, StringComparer.Ordinal).Prepend(Heading(type)));

        private static string Heading(Type type)
        {
            string kind = type.IsEnum ? "enum" : type.IsValueType ? "struct" : type.IsInterface ? "interface" : "class";
            var bases = type.GetInterfaces().Except(type.BaseType?.GetInterfaces() ?? Type.EmptyTypes).Select(Name);
            bases = type.BaseType == typeof(Exception) ? bases.Prepend(nameof(Exception)) : bases;
            return $"{kind} {type.Name}{string.Concat(bases.Select(name => $" : {name}"))}";
        }

        private static IEnumerable<string> Members(Type type) =>
            type.GetMembers(Declared).Select(member => member switch
        {
            FieldInfo { IsLiteral: true } field => $"{type.Name}.{field.Name} = {field.GetRawConstantValue()}",
            FieldInfo { IsSpecialName: false } field => $"{type.Name}.{field.Name}: {Name(field.FieldType)}",
            ConstructorInfo constructor => $"new {type.Name}({Parameters(constructor)})",
            PropertyInfo property => Property(property),
            MethodInfo method when !method.IsSpecialName || method.Name.StartsWith("op_", StringComparison.Ordinal) =>
                $"{Owner(method)}.{method.Name}({Parameters(method)}): {Name(method.ReturnType, method.ReturnParameter.CustomAttributes, method)}",
            _ => null,
        }).OfType<string>();

        private static string Property(PropertyInfo property)
        {
            string type = Name(property.PropertyType, property.CustomAttributes, property.DeclaringType);
            return $"{Owner(property.GetMethod)}.{property.Name}: {type} {{ get;{(property.GetSetMethod() == null ? "" : " set;")} }}";
        }

        private static string Owner(MethodInfo method) =>
            (method.IsStatic ? "static " : "") + method.DeclaringType.Name;

        private static string Parameters(MethodBase method) => string.Join(", ", method.GetParameters().Select(it =>
            $"{(it.IsOut ? "out " : "")}{Name(it.ParameterType, it.CustomAttributes, method)} {it.Name}"
            + (it.IsOptional ? $" = {it.RawDefaultValue ?? "default"}" : "")));

        // The compiler marks a nullable reference with a 2, on the member itself or as the default of what encloses it.
        private static string Name(Type type, IEnumerable<CustomAttributeData> attributes, MemberInfo context)
        {
            object? mark = Mark(attributes, "NullableAttribute");
            for (MemberInfo? outer = context; mark == null && outer != null; outer = outer.DeclaringType)
            {
                mark = Mark(outer.CustomAttributes, "NullableContextAttribute");
            }
            mark = mark is IList<CustomAttributeTypedArgument> marks ? marks[0].Value : mark;
            return Name(type) + (!type.IsValueType && mark is (byte)2 ? "?" : "");
        }

        private static object? Mark(IEnumerable<CustomAttributeData> attributes, string name) =>
            attributes.FirstOrDefault(it => it.AttributeType.Name == name)?.ConstructorArguments[0].Value;

        private static string Name(Type type) => type switch
        {
            { IsByRef: true } => Name(type.GetElementType()),
            { IsArray: true } => $"{Name(type.GetElementType())}[]",
            _ when Nullable.GetUnderlyingType(type) is Type inner => $"{Name(inner)}?",
            { IsGenericType: true } => $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>",
            _ => Keywords.GetValueOrDefault(type, type.Name),
        };
    }
}
