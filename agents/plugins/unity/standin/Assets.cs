// Stand-ins for Unity's asset database and importers. They are not Unity's code, and do not write its format.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    /// <summary>Keeps a copy of all that is saved. A file ends with its copy's number, so one that the agent puts back reads as it did.</summary>
    static class Store
    {
        const string Mark = "stand-in: ";
        static readonly List<Object> Copies = new List<Object>();
        static readonly MethodInfo Clone = typeof(object).GetMethod(nameof(MemberwiseClone), BindingFlags.Instance | BindingFlags.NonPublic);

        public static string Keep(Object saved, string path)
        {
            Copies.Add(Copy(saved, o => o.path == null || o.path == path, null));
            return Mark + (Copies.Count - 1);
        }

        /// <summary>Gives the objects the path of an asset, or none.</summary>
        public static T Read<T>(string file, string path) where T : Object
        {
            string[] parts = File.ReadAllText(file).Split(Mark);
            return parts.Length == 2 ? Copy(Copies[int.Parse(parts[1])], o => o.path == null, path) as T : null;
        }

        /// <summary>Copies a value deeply, but for the objects that are not its own.</summary>
        public static T Copy<T>(T top, Func<Object, bool> own, string path)
        {
            var seen = new Dictionary<Object, Object>();
            object Visit(object value)
            {
                if (value is null or string || value.GetType().IsPrimitive || value is Object other && !own(other))
                    return value;
                if (value is Object known && seen.TryGetValue(known, out var done))
                    return done;
                object copy = Clone.Invoke(value, null);
                if (value is Object original)
                    seen[original] = (Object)copy;
                for (int i = 0; copy is Array items && i < items.Length; i++)
                    items.SetValue(Visit(items.GetValue(i)), i);
                foreach (var field in Fields(value.GetType()))
                    field.SetValue(copy, field.IsNotSerialized ? null : Visit(field.GetValue(value)));
                if (copy is Object made)
                    (made.path, made.dirty) = (path, false);
                return copy;
            }
            return (T)Visit(top);
        }

        public static IEnumerable<FieldInfo> Fields(Type type) => type == null ? new FieldInfo[0]
            : Fields(type.BaseType).Concat(type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly));
    }

    public static class AssetDatabase
    {
        internal static readonly byte[] Png = { 0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a };
        internal static readonly Dictionary<string, Object> Loaded = new Dictionary<string, Object>();

        public static string GetAssetPath(Object assetObject) => assetObject?.path ?? "";
        public static string AssetPathToGUID(string path) => File.Exists(path + ".meta") ? File.ReadLines(path + ".meta").First(line => line.StartsWith("guid: "))[6..] : "";
        public static string[] GetAllAssetPaths() => Directory.GetFiles("Assets", "*", SearchOption.AllDirectories).Where(file => !file.EndsWith(".meta")).ToArray();
        public static string[] GetDependencies(string pathName) => new[] { pathName };
        public static bool IsValidFolder(string path) => Directory.Exists(path);
        public static bool IsNativeAsset(Object obj) => !(obj is Texture2D);
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => LoadAllAssetsAtPath(assetPath).OfType<T>().FirstOrDefault();
        public static void CreateAsset(Object asset, string path) => Save(asset, asset.path = path);
        public static void ImportAsset(string path, ImportAssetOptions options) => Enrol(path);

        public static Object LoadMainAssetAtPath(string assetPath)
        {
            if (!Loaded.ContainsKey(assetPath) && File.Exists(assetPath))
            {
                var main = File.ReadAllBytes(assetPath).Take(8).SequenceEqual(Png) ? new Texture2D(1, 1, TextureFormat.RGBA32, false) : Store.Read<Object>(assetPath, assetPath);
                Loaded[assetPath] = main ??= new DefaultAsset();
                (main.path, main.name) = (assetPath, Path.GetFileNameWithoutExtension(assetPath));
            }
            return Loaded.GetValueOrDefault(assetPath);
        }

        public static Object[] LoadAllAssetsAtPath(string assetPath) => LoadMainAssetAtPath(assetPath) switch
        {
            Texture2D texture when AssetImporter.GetAtPath(assetPath) is TextureImporter { textureType: TextureImporterType.Sprite } =>
                new Object[] { texture, new Sprite { path = assetPath, name = texture.name } },
            GameObject root => root.components.Prepend<Object>(root).ToArray(),
            Object main => new[] { main },
            null => new Object[0],
        };

        public static void SaveAssetIfDirty(Object obj)
        {
            if (obj.dirty)
                Save(obj, obj.path);
        }

        public static string CreateFolder(string parentFolder, string newFolderName)
        {
            Directory.CreateDirectory(parentFolder + "/" + newFolderName);
            return Enrol(parentFolder + "/" + newFolderName);
        }

        public static bool CopyAsset(string path, string newPath)
        {
            File.Copy(path, newPath);
            return Enrol(newPath) != "";
        }

        public static string MoveAsset(string oldPath, string newPath)
        {
            File.Move(oldPath, newPath);
            File.Move(oldPath + ".meta", newPath + ".meta");
            return "";
        }

        public static bool DeleteAsset(string path)
        {
            File.Delete(path);
            File.Delete(path + ".meta");
            return true;
        }

        internal static void Save(Object asset, string path)
        {
            File.WriteAllText(path, Store.Keep(asset, path));
            Enrol(path);
        }

        static string Enrol(string path)
        {
            Loaded.Remove(path);
            if (!File.Exists(path + ".meta"))
                File.WriteAllText(path + ".meta", $"guid: {Guid.NewGuid():N}\n");
            return AssetPathToGUID(path);
        }
    }

    [Flags] public enum ImportAssetOptions { ForceUpdate = 1, ForceSynchronousImport = 8 }
    public enum TextureImporterType { Default, NormalMap, Sprite }
    public enum TextureImporterCompression { Uncompressed }
    public enum SpriteImportMode { None, Single, Multiple }

    public sealed class DefaultAsset : Object { }
    public sealed class MonoScript : Object { }

    public class AssetImporter : Object
    {
        public static AssetImporter GetAtPath(string path) =>
            path.EndsWith(".png") ? Store.Read<TextureImporter>(path + ".meta", path) ?? new TextureImporter { path = path } : new AssetImporter();

        public void SaveAndReimport() => File.WriteAllText(path + ".meta", $"guid: {AssetDatabase.AssetPathToGUID(path)}\n{Store.Keep(this, path)}");
    }

    public sealed class TextureImporter : AssetImporter
    {
        internal int alignment;

        public TextureImporterType textureType { get; set; }
        public SpriteImportMode spriteImportMode { get; set; }
        public FilterMode filterMode { get; set; } = FilterMode.Bilinear;
        public Vector2 spritePivot { get; set; } = new Vector2(0.5f, 0.5f);
        public float spritePixelsPerUnit { get; set; } = 100;
        public int maxTextureSize { get; set; } = 2048;
        public bool mipmapEnabled { get; set; }
        public Vector4 spriteBorder { get; set; }
        public TextureWrapMode wrapMode { get; set; }
        public TextureImporterCompression textureCompression { get; set; }
        public bool isReadable { get; set; }
        public bool sRGBTexture { get; set; }
        public bool alphaIsTransparency { get; set; }

        public void ReadTextureSettings(TextureImporterSettings dest) => (dest.spriteAlignment, dest.spritePivot) = (alignment, spritePivot);
        public void SetTextureSettings(TextureImporterSettings src) => (alignment, spritePivot) = (src.spriteAlignment, src.spritePivot);
    }

    public sealed class TextureImporterSettings
    {
        public int spriteAlignment { get; set; }
        public Vector2 spritePivot { get; set; }
    }

    public static class EditorUtility
    {
        public static bool IsDirty(Object target) => target.dirty;
        public static void SetDirty(Object target) => target.dirty = true;
#if UNITY_6000_4_OR_NEWER
        public static Object EntityIdToObject(EntityId entityId) => ObjectChangeEventStream.Named[entityId.index];
#else
        public static Object InstanceIDToObject(int instanceID) => ObjectChangeEventStream.Named[instanceID];
#endif
    }

    public static class TypeCache
    {
        public static IList<Type> GetTypesDerivedFrom<T>() => typeof(T).Assembly.GetTypes().Where(type => type.IsSubclassOf(typeof(T))).ToList();
    }
}

namespace UnityEditorInternal
{
    public static class InternalEditorUtility
    {
        public static string[] tags => new[] { "Untagged", "MainCamera", "Player" };
    }
}
