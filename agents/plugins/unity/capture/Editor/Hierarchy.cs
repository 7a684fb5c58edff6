using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Fabric.Editor
{
    /// <summary>The GameObjects that the artist has open, at one moment.</summary>
    sealed class Hierarchy
    {
        /// <summary>All of them are read again after each edit, and the artist waits for that.</summary>
        public const int MostObjects = 20000;

        public readonly List<(Scene scene, string asset)> Holders = Open();
        /// <summary>Each is before its children. There are none if there would be too many.</summary>
        public readonly List<Node> Nodes = new List<Node>();
        public readonly bool TooLarge;
        readonly Dictionary<GameObject, Node> found = new Dictionary<GameObject, Node>();

        public Hierarchy()
        {
            var stage = PrefabStageUtility.GetCurrentPrefabStage();
            foreach (var (scene, asset) in Holders)
            {
                string obstacle = asset.StartsWith("Assets/", System.StringComparison.Ordinal) ? null : "its scene or prefab is not saved under Assets; save it first";
                if (stage != null)
                    Add(new Node(stage.prefabContentsRoot, null, asset, "", obstacle));
                else
                    AddAll(scene.GetRootGameObjects(), null, asset, obstacle);
            }
            if (TooLarge = Nodes.Count > MostObjects)
            {
                Nodes.Clear();
                found.Clear();
            }
        }

        public Node this[GameObject target] => found.GetValueOrDefault(target);

        /// <summary>An open prefab is watched alone, since the scenes' instances follow it. What is done in play mode does not last.</summary>
        public static List<(Scene, string)> Open()
        {
            var stage = PrefabStageUtility.GetCurrentPrefabStage();
            if (stage != null)
                return new List<(Scene, string)> { (stage.scene, stage.assetPath) };
            return Enumerable.Range(0, EditorApplication.isPlayingOrWillChangePlaymode ? 0 : SceneManager.sceneCount)
                .Select(SceneManager.GetSceneAt).Where(scene => scene.isLoaded).Select(scene => (scene, scene.path ?? "")).ToList();
        }

        void AddAll(IEnumerable<GameObject> all, Node parent, string asset, string obstacle)
        {
            var siblings = all.Where(sibling => (sibling.hideFlags & HideFlags.DontSaveInEditor) == 0).ToList();
            var named = siblings.ToLookup(sibling => sibling.name);
            foreach (var sibling in siblings.TakeWhile(_ => Nodes.Count <= MostObjects))
            {
                string name = sibling.name, path = string.IsNullOrEmpty(parent?.Path) ? name : parent.Path + "/" + name;
                bool plain = name != "" && name.Length <= 255 && !name.Contains('/') && named[name].Count() == 1;
                Add(new Node(sibling, parent, asset, path, obstacle ?? (plain ? null : "its path does not name one object; give it, and those above it, names of their own with no slash")));
            }
        }

        void Add(Node node)
        {
            Nodes.Add(found[node.Object] = node);
            var transform = node.Object.transform;
            AddAll(Enumerable.Range(0, transform.childCount).Select(i => transform.GetChild(i).gameObject), node, node.Asset, node.Obstacle);
        }
    }

    /// <summary>A GameObject as it was. The object itself may since have been destroyed.</summary>
    sealed class Node
    {
        static readonly Regex TypeName = new Regex(@"\A(?=.{1,200}\z)[A-Za-z_][A-Za-z0-9_]*(\.[A-Za-z_][A-Za-z0-9_]*)*\z");

        public readonly GameObject Object;
        public readonly Node Parent;
        /// <summary>Obstacle says why the contracts cannot name it, if they cannot.</summary>
        public readonly string Asset, Path, Obstacle;
        public readonly JObject State;
        public readonly List<Component> Components;

        public Node(GameObject target, Node parent, string asset, string path, string obstacle)
        {
            (Object, Parent, Asset, Path, Obstacle) = (target, parent, asset, path, obstacle);
            State = Placement.State(target);
            Components = target.GetComponents<Component>().Where(component => component != null).ToList();
        }

        public JObject Subject => Report.Subject("gameobject", Object, (string)State["name"]);

        public JObject Address => Path == "" ? new JObject { ["asset"] = Asset } : new JObject { ["asset"] = Asset, ["object"] = Path };

        public JObject SubjectOf(Component component) => Report.Subject("component", component, $"{State["name"]} {component.GetType().Name}");

        public JObject AddressOf(Component component) => Report.Joined(Address, new JObject { ["component"] = component.GetType().FullName });

        public string ObstacleOf(Component component) => Obstacle ?? ObstacleOf(component.GetType()) ??
            (Components.Count(other => other.GetType() == component.GetType()) > 1 ? "its object has two components of that type" : null);

        public static string ObstacleOf(System.Type type) => TypeName.IsMatch(type.FullName) ? null : "its type is nested, generic or not named in ASCII";
    }
}
