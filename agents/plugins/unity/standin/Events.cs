// Stand-ins for the editor's events and selection. They are not Unity's code. Nothing raises one but the stand-in for the artist.
using System;
using System.Collections.Generic;
using System.Linq;
using Object = UnityEngine.Object;

namespace UnityEngine
{
    public static class Application { public static string unityVersion => "stand-in"; }
    public class GUIUtility { public static int hotControl { get; set; } }

    namespace UIElements
    {
        public static class MouseCaptureController
        {
            internal static bool Captured { get; set; }

            public static bool IsMouseCaptured() => Captured;
        }
    }
}

namespace UnityEditor
{
    public sealed class InitializeOnLoadAttribute : Attribute { }
    public class AssetPostprocessor { }
    public sealed class EditorGUIUtility { public static bool editingTextField { get; set; } }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void Begin()
        {
            beforeAssemblyReload?.Invoke();
            beforeAssemblyReload = null;
        }
    }

    public static class SessionState
    {
        static readonly Dictionary<string, object> All = new Dictionary<string, object>();

        public static string GetString(string key, string defaultValue) => (string)All.GetValueOrDefault(key, defaultValue);
        public static int GetInt(string key, int defaultValue) => (int)All.GetValueOrDefault(key, defaultValue);
        public static bool GetBool(string key, bool defaultValue) => (bool)All.GetValueOrDefault(key, defaultValue);
        public static void SetString(string key, string value) => All[key] = value;
        public static void SetInt(string key, int value) => All[key] = value;
        public static void SetBool(string key, bool value) => All[key] = value;
        public static void EraseString(string key) => All.Remove(key);
    }

    public static class Selection
    {
        public static Action selectionChanged;

        public static Object[] objects { get; set; } = new Object[0];
    }

    public enum ObjectChangeKind : ushort
    {
        None, ChangeScene, CreateGameObjectHierarchy, ChangeGameObjectStructureHierarchy, ChangeGameObjectStructure, ChangeGameObjectParent,
        ChangeGameObjectOrComponentProperties, DestroyGameObjectHierarchy, CreateAssetObject, DestroyAssetObject, ChangeAssetObjectProperties, UpdatePrefabInstances,
    }

#if UNITY_6000_4_OR_NEWER
    public struct EntityId { internal int index; }
    public struct ChangeAssetObjectPropertiesEventArgs { internal int index; public EntityId entityId => new EntityId { index = index }; }
    public struct ChangeGameObjectOrComponentPropertiesEventArgs { internal int index; public EntityId entityId => new EntityId { index = index }; }
#else
    public struct ChangeAssetObjectPropertiesEventArgs { internal int index; public int instanceId => index; }
    public struct ChangeGameObjectOrComponentPropertiesEventArgs { internal int index; public int instanceId => index; }
#endif

    /// <summary>It holds one event, whose object's id is its place among all that have been named.</summary>
    public struct ObjectChangeEventStream
    {
        internal static readonly List<Object> Named = new List<Object>();
        internal ObjectChangeKind kind;

        public int length => 1;

        public ObjectChangeKind GetEventType(int eventIdx) => kind;
        public void GetChangeAssetObjectPropertiesEvent(int eventIdx, out ChangeAssetObjectPropertiesEventArgs data) => data.index = Of(ObjectChangeKind.ChangeAssetObjectProperties);
        public void GetChangeGameObjectOrComponentPropertiesEvent(int eventIdx, out ChangeGameObjectOrComponentPropertiesEventArgs data) =>
            data.index = Of(ObjectChangeKind.ChangeGameObjectOrComponentProperties);

        int Of(ObjectChangeKind asked) => asked == kind ? Named.Count - 1 : throw new InvalidOperationException($"the event is a {kind}");
    }

    public static class ObjectChangeEvents
    {
        public delegate void ObjectChangeEventsHandler(ref ObjectChangeEventStream stream);

        public static event ObjectChangeEventsHandler changesPublished;

        internal static int Listeners => changesPublished?.GetInvocationList().Count() ?? 0;

        internal static void Forget() => changesPublished = null;

        internal static void Publish(ObjectChangeKind kind, Object target = null)
        {
            ObjectChangeEventStream.Named.Add(target);
            var stream = new ObjectChangeEventStream { kind = kind };
            changesPublished?.Invoke(ref stream);
        }
    }
}
