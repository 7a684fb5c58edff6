using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Fabric.Editor
{
    /// <summary>Serialised state, as JSON. It goes through SerializedProperty alone, so no name reaches a setter or a method.</summary>
    static class Fields
    {
        // The agent refuses these too, and more, before it asks.
        static readonly Regex Code = new Regex(@"(^|\.)(m_Script|m_PersistentCalls|m_MethodName|m_Events)($|\.)");

        /// <summary>Sets all of them, or refuses and sets none.</summary>
        public static void Write(Object target, JToken values)
        {
            using (var serialized = new SerializedObject(target))
            {
                foreach (var field in (values as JObject ?? new JObject()).Properties())
                    Write(Known(serialized.FindProperty(field.Name), field.Name), field.Value);
                serialized.ApplyModifiedPropertiesWithoutUndo();
            }
        }

        static SerializedProperty Known(SerializedProperty property, string path) =>
            property ?? throw new Refusal($"there is no serialised field {path}; serialized.read lists them");

        static void Write(SerializedProperty p, JToken value)
        {
            if (Code.IsMatch(p.propertyPath))
                throw new Refusal($"the field {p.propertyPath} names code, and is never set; set it by hand");
            switch (p.propertyType)
            {
                case SerializedPropertyType.Integer when value.Type == JTokenType.Integer:
                    p.longValue = (long)value;
                    break;
                case SerializedPropertyType.Enum or SerializedPropertyType.LayerMask when value.Type == JTokenType.Integer:
                    p.intValue = unchecked((int)(long)value);
                    break;
                case SerializedPropertyType.Float when IsNumber(value):
                    p.doubleValue = (double)value;
                    break;
                case SerializedPropertyType.Boolean when value.Type == JTokenType.Boolean:
                    p.boolValue = (bool)value;
                    break;
                case SerializedPropertyType.String when value.Type == JTokenType.String:
                    p.stringValue = (string)value;
                    break;
                case SerializedPropertyType.Color when value is JObject c && c.Properties().All(part => IsNumber(part.Value)):
                    var was = p.colorValue;
                    p.colorValue = new Color((float?)c["r"] ?? was.r, (float?)c["g"] ?? was.g, (float?)c["b"] ?? was.b, (float?)c["a"] ?? was.a);
                    break;
                case SerializedPropertyType.ObjectReference when value.Type == JTokenType.Null:
                    p.objectReferenceValue = null;
                    break;
                case SerializedPropertyType.ObjectReference when value is JObject reference && reference["asset"]?.Type == JTokenType.String:
                    Refer(p, (string)reference["asset"], reference["name"]?.ToString());
                    break;
                case SerializedPropertyType.Generic when p.isArray && value is JArray items:
                    p.arraySize = items.Count;
                    for (int i = 0; i < items.Count; i++)
                        Write(p.GetArrayElementAtIndex(i), items[i]);
                    break;
                case var _ when Values.HasMembers(p) && value is JObject members:
                    foreach (var member in members.Properties())
                        Write(Known(p.FindPropertyRelative(member.Name), p.propertyPath + "." + member.Name), member.Value);
                    break;
                default:
                    throw new Refusal($"the field {p.propertyPath} is of the type {p.type}, and cannot be set to that; serialized.read shows its form");
            }
        }

        // The editor empties a reference to the wrong type, so the objects that it keeps are those that fit.
        static void Refer(SerializedProperty p, string asset, string name)
        {
            bool Fits(Object candidate)
            {
                if (candidate == null || candidate is MonoScript || name != null && candidate.name != name)
                    return false;
                p.objectReferenceValue = candidate;
                return p.objectReferenceValue == candidate;
            }
            var main = AssetDatabase.LoadMainAssetAtPath(asset);
            if (Fits(main))
                return;
            var fitting = main is SceneAsset ? new List<Object>() : AssetDatabase.LoadAllAssetsAtPath(asset).Where(Fits).ToList();
            if (fitting.Count != 1)
                throw new Refusal($"{asset} has {fitting.Count} objects that fit {p.propertyPath}, a {p.type}; give an asset with one, or its name");
            p.objectReferenceValue = fitting[0];
        }

        /// <summary>Reads the fields at some paths or, given null, all of them.</summary>
        public static JObject Read(Object target, IEnumerable<string> paths)
        {
            int left = Values.MostRead;
            using (var serialized = new SerializedObject(target))
            {
                if (paths == null)
                    return Values.Members(serialized.GetIterator(), ref left);
                var values = new JObject();
                foreach (string path in paths)
                {
                    if (Values.Read(Known(serialized.FindProperty(path), path), ref left) is JToken value)
                        values[path] = value;
                }
                return values;
            }
        }

        static bool IsNumber(JToken value) => value.Type == JTokenType.Integer || value.Type == JTokenType.Float;
    }
}
