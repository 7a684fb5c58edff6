using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEngine;

namespace Fabric.Editor
{
    /// <summary>Makes out what was done between two moments of a hierarchy, in an order in which each path is right when it is used.</summary>
    sealed class SceneEdits
    {
        public Report Report;
        public Hierarchy Before, Now;
        public FieldEdits Fields;
        /// <summary>Each object's state when the editor last said that it had changed.</summary>
        public Dictionary<GameObject, JObject> Seen;
        /// <summary>Set if the editor has said that any object may have changed.</summary>
        public bool Restructured;

        public void MakeOut()
        {
            foreach (var gone in Before.Nodes.Where(node => Now[node.Object] == null && (node.Parent == null || Now[node.Parent.Object] != null)))
                Report.Add(gone.Subject, "gameobject.delete", gone.Address, gone.State, Report.Exists(false), gone.Object == null, gone.Obstacle);

            var kept = Before.Nodes.Where(node => Now[node.Object] != null).ToList();
            foreach (var was in Enumerable.Reverse(kept))
                Place(was, Now[was.Object]);
            if (!kept.Select(node => Now[node.Object]).SequenceEqual(Now.Nodes.Where(node => Before[node.Object] != null)))
                Report.Unsupported(null, "gameobject.move", "an object was moved to another place in the hierarchy");

            var brought = new HashSet<Node>();
            foreach (var node in Now.Nodes)
            {
                if (Before[node.Object] is Node was)
                    Compose(was, node);
                else if (brought.Contains(node.Parent) && PrefabUtility.IsPartOfPrefabInstance(node.Object) || Create(node))
                    brought.Add(node);
            }
            foreach (var node in brought)
                node.Components.ForEach(Fields.Done);
        }

        void Place(Node was, Node now)
        {
            if (was.Asset != now.Asset || !ReferenceEquals(was.Parent?.Object, now.Parent?.Object))
            {
                Report.Unsupported(now.Subject, "gameobject.move", "an object was moved to another place in the hierarchy");
                return;
            }
            if (!Seen.TryGetValue(now.Object, out var seen) && !Restructured)
                return;
            var set = Report.Differing(seen ?? now.State, was.State);
            if (set.Remove("prefab"))
                Report.Unsupported(now.Subject, "gameobject.unpack", "it became, or ceased to be, an instance of a prefab");
            if (set.HasValues)
                Report.Add(now.Subject, "gameobject.set", Report.Joined(was.Address, set), was.State, now.State, Report.Holds(now.State, set), was.Obstacle ?? now.Obstacle);
        }

        /// <summary>Returns whether it is a prefab's instance, which brings its own children and components.</summary>
        bool Create(Node node)
        {
            Fields.Done(node.Object);
            bool instance = PrefabUtility.IsOutermostPrefabInstanceRoot(node.Object);
            var given = (JObject)Seen.GetValueOrDefault(node.Object, node.State).DeepClone();
            given.Remove("exists");
            given.Remove("name");
            if (!instance)
                given.Remove("prefab");
            string obstacle = node.Obstacle;
            if (instance && !Regular((string)given["prefab"]))
                obstacle ??= "it is an instance of a model, or of a prefab that is not under Assets";
            Report.Add(node.Subject, "gameobject.create", Report.Joined(node.Address, given), Report.Exists(false), node.State, Report.Holds(node.State, given), obstacle);
            if (instance && PrefabUtility.HasPrefabInstanceAnyOverrides(node.Object, false))
                Report.Unsupported(node.Subject, "gameobject.override", "a new instance differs from its prefab in more than its name and place");

            foreach (var component in node.Components)
            {
                if (component is Transform && (instance || component.GetType() == typeof(Transform)))
                    Turn(node, component);
                else if (!instance)
                    Add(node, component);
            }
            return instance;
        }

        static bool Regular(string prefab) => prefab.StartsWith("Assets/", System.StringComparison.Ordinal) && prefab.EndsWith(".prefab", System.StringComparison.Ordinal);

        // gameobject.create takes no rotation.
        void Turn(Node node, Component transform)
        {
            Fields.Done(transform);
            if (!(new Reading(transform).Kept["m_LocalRotation"] is JObject rotation) || new[] { "x", "y", "z" }.All(axis => (double)rotation[axis] == 0))
                return;
            var values = FieldEdits.Holding(new JObject { ["m_LocalRotation"] = rotation });
            Report.Add(node.SubjectOf(transform), "component.set", Report.Joined(node.AddressOf(transform), values), FieldEdits.Holding(new JObject()), values, true, node.Obstacle);
        }

        void Compose(Node was, Node now)
        {
            // A RectTransform takes a Transform's place by being added.
            foreach (var gone in was.Components.Except(now.Components).Where(component => !(component is Transform)).Reverse())
                Report.Add(now.SubjectOf(gone), "component.remove", now.AddressOf(gone), Report.Exists(true), Report.Exists(false), gone == null, now.Obstacle ?? was.ObstacleOf(gone));
            foreach (var added in now.Components.Except(was.Components))
                Add(now, added);
            if (!was.Components.Intersect(now.Components).SequenceEqual(now.Components.Intersect(was.Components)))
                Report.Unsupported(now.Subject, "component.move", "its components were put in another order");
        }

        void Add(Node node, Component component) => Fields.Made(Report, component, node.SubjectOf(component), "component.add", node.AddressOf(component), node.ObstacleOf(component));
    }
}
