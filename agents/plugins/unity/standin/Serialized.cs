// Stand-ins for Unity's SerializedObject and SerializedProperty, over the fields of a class. They are not Unity's code.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum SerializedPropertyType
    {
        Generic, Integer, Boolean, Float, String, Color, ObjectReference, LayerMask, Enum, Vector2, Vector3, Vector4, Rect, Bounds, Quaternion, Vector2Int, Vector3Int,
    }

    /// <summary>Works on a draft, so the target changes only when that is applied.</summary>
    public sealed class SerializedObject : IDisposable
    {
        readonly Object target, draft;

        public SerializedObject(Object obj) => (target, draft) = (obj, Store.Copy(obj, o => ReferenceEquals(o, obj), obj.path));

        public SerializedProperty GetIterator() => new SerializedProperty(new Slot { Kind = draft.GetType(), Get = () => draft, Set = _ => { } });
        public SerializedProperty FindProperty(string propertyPath) => GetIterator().FindPropertyRelative(propertyPath);
        public void Dispose() { }

        public bool ApplyModifiedPropertiesWithoutUndo()
        {
            foreach (var field in Slot.Serialised(target.GetType()))
                field.SetValue(target, field.GetValue(draft));
            return target.dirty = true;
        }
    }

    /// <summary>Where one value is: in a field, or in an array.</summary>
    sealed class Slot
    {
        public Slot Parent;
        public int Index, Depth = -1;
        public string Name = "", Path = "";
        public Type Kind;
        public Func<object> Get;
        public Action<object> Set;

        public static IEnumerable<FieldInfo> Serialised(Type type) => Store.Fields(type).Where(field => field.IsPublic || field.IsDefined(typeof(SerializeField)));

        /// <summary>As in Unity, only a reference to an object is ever null.</summary>
        public object Value
        {
            get
            {
                if (Get() == null && !typeof(Object).IsAssignableFrom(Kind))
                    Set(Kind == typeof(string) ? "" : Kind.IsArray ? Array.CreateInstance(Kind.GetElementType(), 0) : Activator.CreateInstance(Kind));
                return Get();
            }
        }

        public IEnumerable<Slot> Children() => Value switch
        {
            Array items => Enumerable.Range(0, items.Length).Select(i =>
                Child(i, $"Array.data[{i}]", Kind.GetElementType(), () => items.GetValue(i), v => items.SetValue(v, i))),
            null or Enum or Object when Parent != null => new Slot[0],
            _ => Serialised(Kind).Select((field, i) => Child(i, field.Name, field.FieldType, () => field.GetValue(Value), v =>
            {
                object whole = Value;
                field.SetValue(whole, v);
                Set(whole);
            })),
        };

        Slot Child(int index, string name, Type kind, Func<object> get, Action<object> set) =>
            new Slot { Parent = this, Index = index, Depth = Depth + 1, Name = name, Path = (Path + "." + name).TrimStart('.'), Kind = kind, Get = get, Set = set };
    }

    public sealed class SerializedProperty
    {
        Slot at;

        internal SerializedProperty(Slot slot) => at = slot;

        public string name => at.Name;
        public string propertyPath => at.Path;
        public int depth => at.Depth;
        public string type => at.Kind == typeof(float) ? "float" : at.Kind.Name;
        public uint contentHash => at.Children().Aggregate(at.Value is Object or string or ValueType ? (uint)at.Value.GetHashCode() : 0, (sum, child) => sum * 31 + 1 + new SerializedProperty(child).contentHash);
        public bool isArray => at.Kind.IsArray || at.Kind == typeof(string);

        public SerializedPropertyType propertyType => at.Value switch
        {
            null or Object => SerializedPropertyType.ObjectReference,
            int or long => SerializedPropertyType.Integer,
            float or double => SerializedPropertyType.Float,
            Enum => SerializedPropertyType.Enum,
            _ => Enum.TryParse(at.Kind.Name, out SerializedPropertyType named) ? named : SerializedPropertyType.Generic,
        };

        public long longValue { get => Convert.ToInt64(at.Value); set => at.Set(at.Kind == typeof(int) ? (object)unchecked((int)value) : value); }
        public int intValue { get => Convert.ToInt32(at.Value); set => at.Set(Enum.ToObject(at.Kind, value)); }
        public double doubleValue { get => Convert.ToDouble(at.Value); set => at.Set(Convert.ChangeType(value, at.Kind)); }
        public float floatValue => (float)at.Value;
        public bool boolValue { get => (bool)at.Value; set => at.Set(value); }
        public string stringValue { get => (string)at.Value; set => at.Set(value); }
        public Color colorValue { get => (Color)at.Value; set => at.Set(value); }
        public Object objectReferenceValue { get => (Object)at.Value; set => at.Set(at.Kind.IsInstanceOfType(value) ? value : null); }

        public int arraySize
        {
            get => ((Array)at.Value).Length;
            set
            {
                var resized = Array.CreateInstance(at.Kind.GetElementType(), value);
                Array.Copy((Array)at.Value, resized, Math.Min(value, arraySize));
                at.Set(resized);
            }
        }

        public SerializedProperty Copy() => new SerializedProperty(at);
        public SerializedProperty GetArrayElementAtIndex(int index) => new SerializedProperty(at.Children().ElementAt(index));

        public SerializedProperty FindPropertyRelative(string relativePropertyPath)
        {
            var child = at.Children().FirstOrDefault(slot => (relativePropertyPath + ".").StartsWith(slot.Name + ".", StringComparison.Ordinal));
            var found = child == null ? null : new SerializedProperty(child);
            return found == null || child.Name == relativePropertyPath ? found : found.FindPropertyRelative(relativePropertyPath[(child.Name.Length + 1)..]);
        }

        public bool Next(bool enterChildren)
        {
            var next = enterChildren ? at.Children().FirstOrDefault() : null;
            for (var from = at; next == null && from.Parent != null; from = from.Parent)
                next = from.Parent.Children().ElementAtOrDefault(from.Index + 1);
            at = next ?? at;
            return next != null;
        }
    }
}
