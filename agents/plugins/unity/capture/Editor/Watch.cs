using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.UIElements;
using Object = UnityEngine.Object;

namespace Fabric.Editor
{
    /// <summary>Listens to the editor. It reads what has changed when the editor says so, and again when the edit has settled.</summary>
    sealed class Watch : IDisposable
    {
        // Quiet is in seconds, and is longer than the pause between two steps of one gesture.
        const double Quiet = 0.4;
        // MostSelected bounds the wait after Select All.
        const int MostSelected = 100;

        readonly FieldEdits fields = new FieldEdits();
        readonly Dictionary<GameObject, JObject> placed = new Dictionary<GameObject, JObject>();
        readonly AssetEdits assets;
        Hierarchy hierarchy = new Hierarchy();
        /// <summary>When the editor last told of the edit that is under way.</summary>
        double? heard;
        bool edited, restructured;

        public Watch()
        {
            assets = new AssetEdits(fields);
            Select();
            ObjectChangeEvents.changesPublished += Published;
            Selection.selectionChanged += Select;
        }

        public void Dispose()
        {
            ObjectChangeEvents.changesPublished -= Published;
            Selection.selectionChanged -= Select;
        }

        /// <summary>Reports whether the artist has let go of an edit, or has opened something else.</summary>
        public bool Due() => !hierarchy.Holders.SequenceEqual(Hierarchy.Open()) ||
            EditorApplication.timeSinceStartup - heard >= Quiet && GUIUtility.hotControl == 0 && !MouseCaptureController.IsMouseCaptured() && !EditorGUIUtility.editingTextField;

        public void Imported(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            assets.Imported(imported, deleted, moved, movedFrom, artists: !Operating.Now);
            heard = EditorApplication.timeSinceStartup;
        }

        /// <summary>Returns the changes since it was last called.</summary>
        public List<JObject> Settle()
        {
            var report = new Report();
            var before = hierarchy;
            try
            {
                hierarchy = new Hierarchy();
                assets.MakeOut(report);
                if (edited)
                    MakeOut(report, before);
                if (edited && report.Changes.Count == 0)
                    report.Unsupported(null, "edit", "the editor told of an edit, and nothing that is watched has changed");
            }
            catch (Exception exception)
            {
                Debug.LogException(exception);
                report.Unsupported(null, "edit", "capture failed to read an edit; the editor's console says why");
            }
            (heard, edited, restructured) = (null, false, false);
            placed.Clear();
            fields.Seen.Clear();
            Select();
            return report.Changes;
        }

        void MakeOut(Report report, Hierarchy before)
        {
            if (before.TooLarge || hierarchy.TooLarge)
                report.Unsupported(null, "edit", $"over {Hierarchy.MostObjects} objects are open; close some scenes, or work in a prefab");
            else if (!before.Holders.Select(holder => holder.scene).SequenceEqual(hierarchy.Holders.Select(holder => holder.scene)))
                report.Unsupported(null, "edit", "a scene or prefab was opened or closed before an edit had been read back");
            else
                new SceneEdits { Report = report, Before = before, Now = hierarchy, Fields = fields, Seen = placed, Restructured = restructured }.MakeOut();

            foreach (var target in fields.Left(restructured))
            {
                if (target is Component component && hierarchy[component.gameObject] is Node owner)
                    fields.Set(report, target, owner.SubjectOf(component), "component.set", owner.AddressOf(component), owner.ObstacleOf(component));
                else if (target is GameObject gameObject && hierarchy[gameObject] is Node node)
                    fields.Set(report, target, node.Subject, "gameobject.set", node.Address, node.Obstacle);
                else if (AssetEdits.DataPath(target) is string asset)
                    fields.Set(report, target, AssetEdits.Subject("scriptable", asset), "scriptable.set", AssetEdits.Address(asset, target), Node.ObstacleOf(target.GetType()));
                else if (fields.Seen.ContainsKey(target))
                    report.Unsupported(Report.Subject("asset", target, target.name), "edit", "it is neither a ScriptableObject nor in an open scene or prefab");
            }
        }

        void Select()
        {
            if (heard == null)
                fields.Before.Clear();
            foreach (var selected in Selection.objects.Where(selected => selected != null).Take(MostSelected))
            {
                assets.Select(AssetDatabase.GetAssetPath(selected));
                var parts = selected is GameObject gameObject ? gameObject.GetComponents<Component>().Prepend(selected) : new[] { selected }.OfType<ScriptableObject>();
                foreach (var part in parts.Where(part => part != null && !fields.Before.ContainsKey(part) && !fields.Seen.ContainsKey(part)))
                    fields.Before[part] = new Reading(part);
            }
        }

        void Published(ref ObjectChangeEventStream stream)
        {
            bool playing = hierarchy.Holders.Count == 0, structure = false;
            for (int i = 0; i < stream.length; i++)
            {
                switch (stream.GetEventType(i))
                {
#if UNITY_6000_4_OR_NEWER
                    case ObjectChangeKind.ChangeAssetObjectProperties:
                        stream.GetChangeAssetObjectPropertiesEvent(i, out var asset);
                        See(EditorUtility.EntityIdToObject(asset.entityId));
                        break;
                    case ObjectChangeKind.ChangeGameObjectOrComponentProperties when !playing:
                        stream.GetChangeGameObjectOrComponentPropertiesEvent(i, out var part);
                        See(EditorUtility.EntityIdToObject(part.entityId));
                        break;
#else
                    case ObjectChangeKind.ChangeAssetObjectProperties:
                        stream.GetChangeAssetObjectPropertiesEvent(i, out var asset);
                        See(EditorUtility.InstanceIDToObject(asset.instanceId));
                        break;
                    case ObjectChangeKind.ChangeGameObjectOrComponentProperties when !playing:
                        stream.GetChangeGameObjectOrComponentPropertiesEvent(i, out var part);
                        See(EditorUtility.InstanceIDToObject(part.instanceId));
                        break;
#endif
                    // An import tells of these.
                    case ObjectChangeKind.CreateAssetObject or ObjectChangeKind.DestroyAssetObject or ObjectChangeKind.UpdatePrefabInstances:
                        break;
                    default:
                        structure |= !playing;
                        break;
                }
            }
            if (!structure)
                return;
            // Such an event names no field, and may have changed any.
            (heard, edited, restructured) = (EditorApplication.timeSinceStartup, true, true);
            fields.Left(false).ForEach(See);
        }

        void See(Object target)
        {
            // An importer's settings count once they are applied.
            if (target == null || target is AssetImporter)
                return;
            (heard, edited) = (EditorApplication.timeSinceStartup, true);
            fields.Seen[target] = new Reading(target);
            if ((target is Transform transform ? transform.gameObject : target) is GameObject owner)
                placed[owner] = Placement.State(owner);
        }
    }
}
