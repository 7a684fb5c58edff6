// Stand-ins for Unity's scenes and prefabs. They are not Unity's code. An instance is a copy that remembers its prefab's path.
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        internal SceneAsset contents;

        public string path => contents.path ?? "";
        public bool isDirty => contents.dirty;
        public bool isLoaded => IsValid();

        public bool IsValid() => contents != null;
        public GameObject[] GetRootGameObjects() => contents.roots.ToArray();
    }

    public class SceneManager
    {
        internal static readonly List<Scene> Open = new List<Scene> { new Scene { contents = new SceneAsset { path = "Assets/Artist.unity" } } };

        public static int sceneCount => Open.Count;

        public static Scene GetSceneAt(int index) => Open[index];
        public static Scene GetActiveScene() => Open[0];
        public static bool SetActiveScene(Scene scene) => scene.Equals(Open[0]);

        public static void MoveGameObjectToScene(GameObject go, Scene scene)
        {
            go.Leave();
            (go.home = scene).contents.roots.Add(go);
        }
    }
}

namespace UnityEditor.SceneManagement
{
    public enum OpenSceneMode { Additive }
    public enum NewSceneSetup { EmptyScene }
    public enum NewSceneMode { Additive }

    public sealed class EditorSceneManager : SceneManager
    {
        public static Scene NewPreviewScene() => new Scene { contents = new SceneAsset() };
        public static bool ClosePreviewScene(Scene scene) => true;
        public static bool CloseScene(Scene scene, bool removeScene) => Open.Remove(scene);

        public static Scene NewScene(NewSceneSetup setup, NewSceneMode mode)
        {
            Open.Add(NewPreviewScene());
            return Open.Last();
        }

        public static Scene OpenScene(string scenePath, OpenSceneMode mode)
        {
            var scene = NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Additive);
            scene.contents.path = scenePath;
            foreach (var root in Store.Read<SceneAsset>(scenePath, null).roots)
                MoveGameObjectToScene(root, scene);
            return scene;
        }

        public static bool SaveScene(Scene scene, string dstScenePath = "")
        {
            AssetDatabase.Save(scene.contents, dstScenePath == "" ? scene.path : dstScenePath);
            return true;
        }
    }

    public sealed class PrefabStage
    {
        public Scene scene { get; internal set; }
        public GameObject prefabContentsRoot { get; internal set; }
        public string assetPath => scene.path;
    }

    public static class PrefabStageUtility
    {
        internal static PrefabStage Current;

        public static PrefabStage GetCurrentPrefabStage() => Current;
    }
}

namespace UnityEditor
{
    public sealed class SceneAsset : Object
    {
        internal readonly List<GameObject> roots = new List<GameObject>();
    }

    public static class PrefabUtility
    {
        public static void UnloadPrefabContents(GameObject contentsRoot) => Object.DestroyImmediate(contentsRoot);
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) { }
        public static bool IsPartOfPrefabInstance(Object componentOrGameObject) => GetPrefabAssetPathOfNearestInstanceRoot(componentOrGameObject) != "";
        public static bool HasPrefabInstanceAnyOverrides(GameObject instanceRoot, bool includeDefaultOverrides) =>
            instanceRoot.GetComponentsInChildren<Component>().Length != AssetDatabase.LoadAssetAtPath<GameObject>(instanceRoot.source).GetComponentsInChildren<Component>().Length;
        public static bool IsOutermostPrefabInstanceRoot(GameObject gameObject) => gameObject.source != null && !IsPartOfPrefabInstance(gameObject.parent);
        public static T GetCorrespondingObjectFromSource<T>(T componentOrGameObject) where T : Object =>
            AssetDatabase.LoadAssetAtPath<T>(GetPrefabAssetPathOfNearestInstanceRoot(componentOrGameObject));

        public static string GetPrefabAssetPathOfNearestInstanceRoot(Object instanceComponentOrGameObject) =>
            ((instanceComponentOrGameObject as Component)?.gameObject ?? instanceComponentOrGameObject) is GameObject at
                ? at.source ?? GetPrefabAssetPathOfNearestInstanceRoot(at.parent) : "";

        public static GameObject LoadPrefabContents(string assetPath)
        {
            var root = Store.Read<GameObject>(assetPath, null);
            SceneManager.MoveGameObjectToScene(root, EditorSceneManager.NewPreviewScene());
            return root;
        }

        public static Object InstantiatePrefab(Object assetComponentOrGameObject, Scene destinationScene)
        {
            var root = LoadPrefabContents(assetComponentOrGameObject.path);
            root.source = assetComponentOrGameObject.path;
            SceneManager.MoveGameObjectToScene(root, destinationScene);
            return root;
        }

        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath)
        {
            AssetDatabase.Save(instanceRoot, assetPath);
            return AssetDatabase.LoadAssetAtPath<GameObject>(assetPath);
        }
    }
}
