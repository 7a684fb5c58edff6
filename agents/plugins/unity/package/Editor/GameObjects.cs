using System;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEditorInternal;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Fabric.Editor
{
    /// <summary>The objects of a prefab or a scene.</summary>
    static class GameObjects
    {
        public const int MostListed = 2000;

        public static JObject List(JObject a)
        {
            var objects = new JArray();
            int total = 0;
            using (var holder = new Holder(a, onlyRead: true))
            {
                void Visit(GameObject at, string path)
                {
                    if (at != null && ++total <= MostListed)
                    {
                        var types = at.GetComponents<Component>().Select(component => component == null ? "(missing script)" : component.GetType().FullName);
                        objects.Add(new JObject { ["object"] = path, ["active"] = at.activeSelf, ["components"] = new JArray(types) });
                    }
                    foreach (var child in holder.Children(at))
                        Visit(child, Join(path, child.name));
                }
                Visit(holder.Root, "");
            }
            return new JObject { ["objects"] = objects, ["total"] = total };
        }

        public static JObject Create(JObject a)
        {
            string path = (string)a["object"], above = Above(path), name = path.Substring(path.LastIndexOf('/') + 1);
            if (a["prefab"] is JToken prefab && AssetDatabase.GetDependencies((string)prefab).Contains((string)a["asset"]))
                throw new Refusal($"{prefab} holds or refers to {a["asset"]}, which cannot then hold it; choose another prefab");
            return Holder.Change(a, holder =>
            {
                if (name == "" || holder.Find(path) != null)
                    throw new Refusal($"{a["asset"]} cannot have a new object \"{path}\"; give it a name that its parent's other children lack");
                var parent = above == "" ? holder.Root : holder.Get(above);
                var made = Holder.Make(a, holder.Scene);
                made.name = name;
                if (parent != null)
                    made.transform.SetParent(parent.transform, false);
                Place(made, a);
            }, holder => Placement.State(holder.Find(path)));
        }

        public static JObject Set(JObject a)
        {
            string path = (string)a["object"] ?? "", renamed = a["name"] == null ? path : Join(Above(path), (string)a["name"]);
            return Holder.Change(a, holder =>
            {
                var target = holder.Get(path);
                if (renamed != path && (path == "" || holder.Find(renamed) != null))
                    throw new Refusal($"the object cannot be named {a["name"]}: another is, or it is the root, which asset.move renames");
                target.name = (string)a["name"] ?? target.name;
                Place(target, a);
            }, holder => Placement.State(holder.Find(renamed)));
        }

        public static JObject Delete(JObject a)
        {
            string path = (string)a["object"];
            return Holder.Change(a, holder =>
            {
                var target = holder.Get(path);
                if (PrefabUtility.IsPartOfPrefabInstance(target) && !PrefabUtility.IsOutermostPrefabInstanceRoot(target))
                    throw new Refusal($"{path} belongs to another prefab; delete it there, or deactivate it here");
                Object.DestroyImmediate(target);
            }, holder => Placement.State(holder.Find(path)));
        }

        /// <summary>Keeps a change to a prefab's instance, which would otherwise be lost on saving.</summary>
        public static void Record(Object changed)
        {
            if (PrefabUtility.IsPartOfPrefabInstance(changed))
                PrefabUtility.RecordPrefabInstancePropertyModifications(changed);
        }

        static void Place(GameObject target, JObject a)
        {
            if (a["tag"] is JToken tag)
            {
                if (!InternalEditorUtility.tags.Contains((string)tag))
                    throw new Refusal($"the project has no tag {tag}; add it under Project Settings > Tags and Layers");
                target.tag = (string)tag;
            }
            if (a["position"] is JArray position)
                target.transform.localPosition = Vector(position);
            if (a["scale"] is JArray scale)
                target.transform.localScale = Vector(scale);
            target.layer = (int?)a["layer"] ?? target.layer;
            target.SetActive((bool?)a["active"] ?? target.activeSelf);
            Record(target);
            Record(target.transform);
        }

        static Vector3 Vector(JArray v) => new Vector3((float)v[0], (float)v[1], (float)v[2]);

        static string Above(string path) => path.Substring(0, Math.Max(0, path.LastIndexOf('/')));

        static string Join(string parent, string name) => parent == "" ? name : parent + "/" + name;
    }
}
