using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Fabric.Editor
{
    /// <summary>An object's serialised fields at one moment. Of one that may not be kept there is only a hash, which never leaves the editor.</summary>
    sealed class Reading
    {
        // A larger field would not fit in a state, nor a deeper one in observe.MaxStateDepth.
        const int MostValues = 1000, MostDepth = 6;
        const RegexOptions AnyCase = RegexOptions.IgnoreCase | RegexOptions.CultureInvariant;

        static readonly Regex Nameable = new Regex(@"\A([\p{L}_][\p{L}\p{N}_]*|<[\p{L}_][\p{L}\p{N}_]*>k__BackingField)\z");

        // These two are matched without underscores. The first has what observe never keeps, and what the provider never sets.
        static readonly Regex Never = new Regex(@"\A<?m?(keys|key(stroke|strokes|code|sym|press)|typed|clipboard|pasteboard|mouse[xy]?|pointer|cursor|(screen|region)[xy]|" +
            "coordinates|script(body)?|sourcecode|editorclassidentifier|persistentcalls|methodname|events|functionname|json|serializationdata|" +
            @"gameobject|father|children|correspondingsourceobject|prefab(instance|asset)|(object|editor)hideflags)(\z|>)", AnyCase);
        static readonly Regex Secret = new Regex("passw|passphrase|passcode|pwd|secret|token|credential|(api|access|private|licen[cs]e|auth)key", AnyCase);

        // The hierarchy accounts for these.
        static readonly HashSet<string> Placing = new HashSet<string>
        {
            "m_IsActive", "m_Layer", "m_TagString", "m_Component", "m_LocalPosition", "m_LocalScale", "m_Children", "m_Father", "m_RootOrder",
        };

        /// <summary>The fields that may be kept.</summary>
        public readonly JObject Kept = new JObject();
        /// <summary>Set if a field that is not kept has text, or refers to something of the project's.</summary>
        public readonly bool Omits;
        readonly Dictionary<string, uint> hashes = new Dictionary<string, uint>();

        public Reading(Object target)
        {
            using var serialized = new SerializedObject(target);
            var p = serialized.GetIterator();
            for (bool more = p.Next(true); more; more = p.Next(false))
            {
                if (p.name == "m_Name" || target is GameObject or Transform && Placing.Contains(p.name))
                    continue;
                hashes[p.name] = p.contentHash;
                if (target is GameObject || IsUnitys(p.name) || !(Value(p) is JToken value))
                    continue;
                if (MayName(p.name) && MayKeep(value, 1))
                    Kept[p.name] = value;
                else
                    Omits |= IsFilled(value);
            }
        }

        /// <summary>Reports whether a field has changed in a way that the kept values do not show.</summary>
        public bool HidesChangeFrom(Reading before) => hashes.Any(field =>
            before.hashes.TryGetValue(field.Key, out uint hash) && hash != field.Value && (Kept[field.Key] == null || JToken.DeepEquals(Kept[field.Key], before.Kept[field.Key])));

        static JToken Value(SerializedProperty p)
        {
            int left = MostValues;
            try
            {
                var value = Values.Read(p.Copy(), ref left);
                // An integer past 2^53 is read as text, which cannot be set.
                return p.propertyType == SerializedPropertyType.Integer && value.Type == JTokenType.String ? null : value;
            }
            catch (Refusal)
            {
                return null;
            }
        }

        // Every object has such fields, as m_Script and m_GameObject.
        static bool IsUnitys(string name) => name.StartsWith("m_", StringComparison.Ordinal) && Never.IsMatch(name.Replace("_", ""));

        // A new renderer refers to one of Unity's own materials.
        static bool IsFilled(JToken value) => value switch
        {
            JObject reference when reference["asset"] is JValue { Value: string asset } => asset == "" || asset.StartsWith("Assets/", StringComparison.Ordinal),
            JContainer parts => parts.Any(IsFilled),
            _ => value.Type == JTokenType.String && (string)value != "",
        };

        static bool MayName(string name) => Nameable.IsMatch(name) && !Never.IsMatch(name.Replace("_", "")) && !Secret.IsMatch(name.Replace("_", ""));

        static bool MayKeep(JToken value, int depth) => value switch
        {
            JContainer when depth > MostDepth => false,
            JObject reference when reference["asset"] is JValue { Value: string asset } && !IsData(asset) => false,
            JObject members => members.Properties().All(member => MayName(member.Name) && MayKeep(member.Value, depth + 1)),
            JArray items => items.All(item => MayKeep(item, depth + 1)),
            { Type: JTokenType.String } => Report.IsLine((string)value),
            { Type: JTokenType.Float } => double.IsFinite((double)value),
            _ => true,
        };

        // An object of a scene has no path, and one of Unity's own is not under Assets.
        static bool IsData(string asset) => asset.StartsWith("Assets/", StringComparison.Ordinal) && !Regex.IsMatch(asset, @"\.(cs|dll)\z", AnyCase);
    }
}
