using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Fabric.Editor
{
    /// <summary>Makes out what the asset database has imported, moved and deleted.</summary>
    sealed class AssetEdits
    {
        // To import one of these again is to save it, and its edits were reported as they were made.
        static readonly string[] Saved = { ".unity", ".prefab", ".asset", ".mat", ".anim", ".controller" };

        readonly HashSet<string> known = new HashSet<string>(AssetDatabase.GetAllAssetPaths());
        readonly Dictionary<string, (JObject state, string rest)> textures = new Dictionary<string, (JObject, string)>();
        readonly List<Action<Report>> pending = new List<Action<Report>>();
        readonly FieldEdits fields;

        public AssetEdits(FieldEdits fields) => this.fields = fields;

        /// <summary>Returns the path of a ScriptableObject that is an asset of its own, or null.</summary>
        public static string DataPath(Object target) =>
            target is ScriptableObject && AssetDatabase.GetAssetPath(target) is var asset && IsOwn(asset) && Path.GetExtension(asset) == ".asset" && AssetDatabase.LoadMainAssetAtPath(asset) == target ? asset : null;

        public static JObject Subject(string type, string asset) => Report.Subject(type, AssetDatabase.AssetPathToGUID(asset), Path.GetFileName(asset));

        public static JObject Address(string asset, Object data) => new JObject { ["asset"] = asset, ["type"] = data.GetType().FullName };

        /// <summary>Notes a texture's settings, which then stay known: the editor may apply a change only once it is no longer selected.</summary>
        public void Select(string asset)
        {
            if (IsOwn(asset) && !textures.ContainsKey(asset) && AssetImporter.GetAtPath(asset) is TextureImporter importer)
                textures[asset] = Read(importer);
        }

        /// <summary>What is not the artist's is only noted.</summary>
        public void Imported(string[] imported, string[] deleted, string[] moved, string[] movedFrom, bool artists)
        {
            int earlier = pending.Count;
            known.ExceptWith(deleted.Concat(movedFrom));
            known.UnionWith(moved);
            foreach (string asset in deleted.Concat(movedFrom))
                textures.Remove(asset);
            foreach (string asset in deleted.Where(IsOwn))
                Unsupported(asset, "asset.delete", "an asset was deleted");
            foreach (string asset in moved.Where(IsOwn))
                Unsupported(asset, "asset.move", "an asset was moved or renamed");
            foreach (string asset in imported.Except(moved).Where(asset => IsOwn(asset) && !AssetDatabase.IsValidFolder(asset)))
                Import(asset, artists);
            if (!artists)
                pending.RemoveRange(earlier, pending.Count - earlier);
        }

        public void MakeOut(Report report)
        {
            var all = pending.ToList();
            pending.Clear();
            all.ForEach(makeOut => makeOut(report));
        }

        void Import(string asset, bool artists)
        {
            bool fresh = known.Add(asset);
            if (fresh && artists && Path.GetExtension(asset) == ".asset" && AssetDatabase.LoadMainAssetAtPath(asset) is ScriptableObject data)
            {
                fields.Seen[data] = new Reading(data);
                pending.Add(report => Created(report, asset));
            }
            else if (textures.TryGetValue(asset, out var before) && AssetImporter.GetAtPath(asset) is TextureImporter importer)
            {
                var seen = textures[asset] = Read(importer);
                pending.Add(report => Reimported(report, asset, before, seen));
            }
            else if (fresh || !Saved.Contains(Path.GetExtension(asset)))
            {
                Unsupported(asset, "asset.import", fresh ? "a new asset was made or imported" : "an asset was imported again that is not a selected texture");
            }
        }

        void Created(Report report, string asset)
        {
            if (AssetDatabase.LoadMainAssetAtPath(asset) is ScriptableObject data)
                fields.Made(report, data, Subject("scriptable", asset), "scriptable.create", Address(asset, data), Node.ObstacleOf(data.GetType()));
        }

        void Reimported(Report report, string asset, (JObject state, string rest) before, (JObject state, string rest) seen)
        {
            var subject = Subject("texture", asset);
            var set = Report.Differing(seen.state, before.state);
            if (set.HasValues && AssetImporter.GetAtPath(asset) is TextureImporter importer)
            {
                // A later import of the same edit has its own change, and is read back then.
                var now = textures.GetValueOrDefault(asset).state == seen.state ? Textures.State(importer) : seen.state;
                string obstacle = set["texture_type"] is JToken type && !Textures.Types.ContainsKey((string)type) ? "that type of texture cannot be set" : null;
                report.Add(subject, "importer.set", Report.Joined(new JObject { ["asset"] = asset }, set), before.state, now, Report.Holds(now, set), obstacle);
            }
            // Another type brings its own settings.
            if (!set.HasValues || seen.rest != before.rest && !set.ContainsKey("texture_type"))
                report.Unsupported(subject, "importer.set", "the picture, its sheet or another of its import settings has changed");
        }

        void Unsupported(string asset, string verb, string cause) => pending.Add(report => report.Unsupported(Subject("asset", asset), verb, cause));

        static (JObject, string) Read(TextureImporter t) =>
            (Textures.State(t), $"{t.spriteImportMode} {t.spriteBorder} {t.wrapMode} {t.textureCompression} {t.isReadable} {t.sRGBTexture} {t.alphaIsTransparency}");

        static bool IsOwn(string asset) => asset != null && asset.StartsWith("Assets/", StringComparison.Ordinal);
    }
}
