using Newtonsoft.Json.Linq;
using UnityEditor;

namespace Fabric.Editor
{
    /// <summary>Reads serialised fields as JSON. A read has so many values left, and is refused when they run out.</summary>
    static class Values
    {
        // MostRead keeps a result well within an operation's outputs.
        public const int MostRead = 20000;
        const long Exact = 1L << 53;

        public static JObject Members(SerializedProperty parent, ref int left)
        {
            var values = new JObject();
            var p = parent.Copy();
            for (bool more = p.Next(true); more && p.depth > parent.depth; more = p.Next(false))
            {
                if (Read(p, ref left) is JToken value)
                    values[p.name] = value;
            }
            return values;
        }

        // Returns null for a kind of field that is not read.
        public static JToken Read(SerializedProperty p, ref int left)
        {
            if (--left < 0)
                throw new Refusal($"it has over {MostRead} values; name the fields that you want");
            switch (p.propertyType)
            {
                case SerializedPropertyType.Integer:
                    return p.longValue > -Exact && p.longValue < Exact ? new JValue(p.longValue) : new JValue(p.longValue.ToString(System.Globalization.CultureInfo.InvariantCulture));
                case SerializedPropertyType.Enum or SerializedPropertyType.LayerMask:
                    return p.intValue;
                case SerializedPropertyType.Float:
                    return p.type == "float" ? new JValue(p.floatValue) : new JValue(p.doubleValue);
                case SerializedPropertyType.Boolean:
                    return p.boolValue;
                case SerializedPropertyType.String:
                    return p.stringValue;
                case SerializedPropertyType.Color:
                    return new JObject { ["r"] = p.colorValue.r, ["g"] = p.colorValue.g, ["b"] = p.colorValue.b, ["a"] = p.colorValue.a };
                case SerializedPropertyType.ObjectReference:
                    var referred = p.objectReferenceValue;
                    return referred == null ? JValue.CreateNull() : (JToken)new JObject { ["asset"] = AssetDatabase.GetAssetPath(referred), ["name"] = referred.name };
                case SerializedPropertyType.Generic when p.isArray:
                    var items = new JArray();
                    for (int i = 0; i < p.arraySize; i++)
                        items.Add(Read(p.GetArrayElementAtIndex(i), ref left) ?? JValue.CreateNull());
                    return items;
                default:
                    return HasMembers(p) ? Members(p, ref left) : null;
            }
        }

        // A managed reference is not among them: it names a type, and can lead back to itself.
        public static bool HasMembers(SerializedProperty p) => !p.isArray && p.propertyType is SerializedPropertyType.Generic
            or SerializedPropertyType.Vector2 or SerializedPropertyType.Vector3 or SerializedPropertyType.Vector4 or SerializedPropertyType.Quaternion
            or SerializedPropertyType.Vector2Int or SerializedPropertyType.Vector3Int or SerializedPropertyType.Rect or SerializedPropertyType.Bounds;
    }
}
