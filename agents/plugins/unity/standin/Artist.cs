// A stand-in for an artist at work in the editor, for the capture package. Each edit raises the event that Unity's reference gives for it.
#if FABRIC_CAPTURE
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using static UnityEditor.ObjectChangeKind;
using Object = UnityEngine.Object;

/// <summary>Answers each line with a line. A line has the words of one action, as {"do": ["rename", "Hero", "Orc"]}.</summary>
static class Artist
{
    const BindingFlags Own = BindingFlags.Static | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
    static readonly Type[] Loaded = typeof(Artist).Assembly.GetTypes().Where(type => type.IsDefined(typeof(InitializeOnLoadAttribute))).ToArray();

    static void Main()
    {
        foreach (var type in Loaded)
            RuntimeHelpers.RunClassConstructor(type.TypeHandle);
        while (Console.ReadLine() is string line)
        {
            if (JObject.Parse(line)["do"] is JArray words)
                Do(words.Values<string>().ToArray());
            Console.WriteLine(JsonConvert.SerializeObject(new { listeners = ObjectChangeEvents.Listeners + (Selection.selectionChanged == null ? 0 : 1) }));
        }
    }

    static void Do(string[] w)
    {
        switch (w[0])
        {
            case "wait": // for so many tenths of a second, by the editor's clock
                for (int i = 0; i < int.Parse(w[1]); i++)
                {
                    EditorApplication.timeSinceStartup += 0.1;
                    EditorApplication.update?.Invoke();
                }
                break;
            case "select":
                Selection.objects = w.Skip(1).Select(Find).ToArray();
                Selection.selectionChanged?.Invoke();
                break;
            case "hold": // a handle, a UI Toolkit control, a text field, or nothing
                (GUIUtility.hotControl, UnityEngine.UIElements.MouseCaptureController.Captured, EditorGUIUtility.editingTextField) = (w[1] == "handle" ? 7 : 0, w[1] == "control", w[1] == "text");
                break;
            case "play":
                EditorApplication.isPlayingOrWillChangePlaymode = w[1] == "on";
                break;
            case "create": // NAME [PARENT or PREFAB]
                var made = w.Length > 2 && w[2].EndsWith(".prefab") ? (GameObject)PrefabUtility.InstantiatePrefab(Find(w[2]), SceneManager.GetActiveScene()) : new GameObject();
                made.name = w[1];
                if (w.Length > 2 && made.source == null)
                    made.transform.SetParent(((GameObject)Find(w[2])).transform, false);
                ObjectChangeEvents.Publish(CreateGameObjectHierarchy);
                break;
            case "parent":
                ((GameObject)Find(w[1])).transform.SetParent(((GameObject)Find(w[2])).transform, false);
                ObjectChangeEvents.Publish(ChangeGameObjectParent);
                break;
            case "add":
                ((GameObject)Find(w[1])).AddComponent(Kind(w[2]));
                ObjectChangeEvents.Publish(ChangeGameObjectStructure);
                break;
            case "destroy":
                Object.DestroyImmediate(Find(w[1]));
                ObjectChangeEvents.Publish(w[1].Contains(':') ? ChangeGameObjectStructure : DestroyGameObjectHierarchy);
                break;
            case "set" or "sneak": // TARGET MEMBER JSON; a script that sneaks a value in raises nothing
                var target = Find(w[1]);
                Set(target, w[2], w[3]);
                if (w[0] == "set")
                    ObjectChangeEvents.Publish(target.path == null ? ChangeGameObjectOrComponentProperties : ChangeAssetObjectProperties, target);
                break;
            case "dirty":
                ObjectChangeEvents.Publish(ChangeScene);
                break;
            case "data" or "operate": // ASSET TYPE, made by the artist or by Fabric
                Fabric.Editor.Operating.Now = w[0] == "operate";
                AssetDatabase.CreateAsset(ScriptableObject.CreateInstance(Kind(w[2])), w[1]);
                Imported(w[1]);
                Fabric.Editor.Operating.Now = false;
                break;
            case "prefab": // ASSET OBJECT
                PrefabUtility.SaveAsPrefabAsset((GameObject)Find(w[2]), w[1]);
                Imported(w[1]);
                break;
            case "open":
                var root = PrefabUtility.LoadPrefabContents(w[1]);
                root.scene.contents.path = w[1];
                PrefabStageUtility.Current = new PrefabStage { scene = root.scene, prefabContentsRoot = root };
                break;
            case "picture":
                File.WriteAllBytes(w[1], AssetDatabase.Png);
                AssetDatabase.ImportAsset(w[1], default);
                Imported(w[1]);
                break;
            case "apply" or "override": // ASSET MEMBER JSON; an override is a script's, of which the editor has yet to tell
                var importer = AssetImporter.GetAtPath(w[1]);
                for (int i = 2; i < w.Length; i += 2)
                    Set(importer, w[i], w[i + 1]);
                importer.SaveAndReimport();
                if (w[0] == "apply")
                    Imported(w[1]);
                break;
            case "reload":
                Reload();
                break;
            case "quit":
                EditorApplication.Quit();
                break;
            default:
                throw new ArgumentException($"the artist cannot {w[0]}");
        }
    }

    static Type Kind(string name) => typeof(Artist).Assembly.GetType(name, true);

    /// <summary>Finds an asset, the first GameObject of a name, or its component as NAME:TYPE.</summary>
    static Object Find(string name)
    {
        if (name.StartsWith("Assets/"))
            return AssetDatabase.LoadMainAssetAtPath(name);
        string[] parts = name.Split(':');
        var found = (PrefabStageUtility.Current?.scene ?? SceneManager.GetActiveScene()).GetRootGameObjects()
            .SelectMany(root => root.GetComponentsInChildren<Transform>()).First(transform => transform.gameObject.name == parts[0]).gameObject;
        return parts.Length == 1 ? (Object)found : found.components.First(component => component.GetType().Name == parts[1]);
    }

    static void Set(Object target, string member, string json)
    {
        object Value(Type type) => typeof(Object).IsAssignableFrom(type)
            ? json.StartsWith("Assets/") ? AssetDatabase.LoadAllAssetsAtPath(json).First(type.IsInstanceOfType) : Find(json)
            : JsonConvert.DeserializeObject(json, type);
        if (target.GetType().GetField(member, Own) is FieldInfo field)
            field.SetValue(target, Value(field.FieldType));
        else if (target.GetType().GetProperty(member, Own) is var property)
            property.SetValue(target, Value(property.PropertyType));
    }

    static void Imported(string asset)
    {
        foreach (var type in TypeCache.GetTypesDerivedFrom<AssetPostprocessor>())
            type.GetMethod("OnPostprocessAllAssets", Own).Invoke(null, new object[] { new[] { asset }, new string[0], new string[0], new string[0] });
    }

    /// <summary>Loses every listener, and every static of what is loaded at the start, and then starts that again. SessionState stays.</summary>
    static void Reload()
    {
        AssemblyReloadEvents.Begin();
        ObjectChangeEvents.Forget();
        EditorApplication.Forget();
        Selection.selectionChanged = null;
        foreach (var type in Loaded)
        {
            foreach (var field in type.GetFields(Own).Where(field => !field.IsLiteral))
                field.SetValue(null, null);
            var start = (Action)Activator.CreateInstance(typeof(Action), null, type.TypeInitializer.MethodHandle.GetFunctionPointer());
            start();
        }
    }
}
#endif
