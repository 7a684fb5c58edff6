// Stand-ins for the parts of UnityEngine that Fabric's package uses. They are not Unity's code, and hold only enough to be read back.
using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public class Object
    {
        /// <summary>That of its asset, if it is a part of one.</summary>
        internal string path;
        internal bool dirty, destroyed;

        public string name { get; set; } = "";
        public HideFlags hideFlags { get; set; }

        public static void DestroyImmediate(Object target)
        {
            target.destroyed = true;
            if (target is Component component)
                component.gameObject.components.Remove(component);
            (target as GameObject)?.Leave();
            foreach (var part in (target as GameObject)?.GetComponentsInChildren<Component>() ?? new Component[0])
                part.destroyed = part.gameObject.destroyed = true;
        }

        public static bool operator ==(Object a, Object b) => ReferenceEquals(a is { destroyed: true } ? null : a, b is { destroyed: true } ? null : b);
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
    }

    public sealed class SerializeField : Attribute { }

    public class ScriptableObject : Object
    {
        public static ScriptableObject CreateInstance(Type type) => (ScriptableObject)Activator.CreateInstance(type);
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> components = new List<Component>();
        internal readonly List<GameObject> children = new List<GameObject>();
        internal GameObject parent;
        /// <summary>The prefab of which it is an instance's root.</summary>
        internal string source;
        [NonSerialized] internal Scene home;

        public GameObject()
        {
            AddComponent<Transform>();
            SceneManager.MoveGameObjectToScene(this, SceneManager.GetActiveScene());
        }

        public Transform transform => (Transform)components[0];
        public Scene scene => parent?.scene ?? home;
        public bool activeSelf { get; private set; } = true;
        public int layer { get; set; }
        public string tag { get; set; } = "Untagged";

        public void SetActive(bool value) => activeSelf = value;
        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));
        public T[] GetComponents<T>() => components.OfType<T>().ToArray();
        public T[] GetComponentsInChildren<T>() => GetComponents<T>().Concat(children.SelectMany(child => child.GetComponentsInChildren<T>())).ToArray();
        public bool TryGetComponent<T>(out T component) => (component = GetComponents<T>().FirstOrDefault()) != null;

        public Component AddComponent(Type type)
        {
            var added = (Component)Activator.CreateInstance(type);
            added.gameObject = this;
            components.Add(added);
            return added;
        }

        internal void Leave()
        {
            (parent?.children ?? home.contents?.roots)?.Remove(this);
            (parent, home) = (null, default);
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public bool CompareTag(string tag) => gameObject.tag == tag;
    }

    public sealed class Transform : Component
    {
        [SerializeField] internal Quaternion m_LocalRotation = new Quaternion { w = 1 };

        public Vector3 localPosition { get; set; }
        public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);
        public int childCount => gameObject.children.Count;
        public Transform GetChild(int index) => gameObject.children[index].transform;

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            gameObject.Leave();
            (gameObject.parent = parent.gameObject).children.Add(gameObject);
        }
    }

    public class MonoBehaviour : Component { }
    public class Renderer : Component { public Bounds bounds => default; }
    public sealed class Animator : Component { public RuntimeAnimatorController runtimeAnimatorController { get; set; } }
    public sealed class Light : Component { public LightType type { get; set; } }
    public sealed class Sprite : Object { }
    public class RuntimeAnimatorController : Object { }
    public class Motion : Object { public bool isLooping { get; internal set; } }

    public sealed class SpriteRenderer : Renderer
    {
        [SerializeField] internal Sprite m_Sprite;
        [SerializeField] internal Color m_Color = new Color(1, 1, 1, 1);
        [SerializeField] internal bool m_FlipX = false;
        [SerializeField] internal int m_SortingOrder = 0;

        public Sprite sprite { get => m_Sprite; set => m_Sprite = value; }
    }

    public sealed class AnimationClip : Motion
    {
        internal UnityEditor.ObjectReferenceKeyframe[] frames;

        public float frameRate { get; set; }
    }

    public sealed class Camera : Component
    {
        public bool orthographic { get; set; }
        public float orthographicSize { get; set; }
        public float farClipPlane { get; set; }
        public CameraClearFlags clearFlags { get; set; }
        public Color backgroundColor { get; set; }
        public Scene scene { get; set; }
        public RenderTexture targetTexture { get; set; }

        public void Render() { }
    }

    public sealed class RenderTexture : Object
    {
        public static RenderTexture active { get; set; }

        public static RenderTexture GetTemporary(int width, int height, int depthBuffer) => new RenderTexture();
        public static void ReleaseTemporary(RenderTexture temp) { }
    }

    public sealed class Texture2D : Object
    {
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain) => (this.width, this.height) = (width, height);

        public int width { get; }
        public int height { get; }

        public void ReadPixels(Rect source, int destX, int destY) { }
    }

    public static class ImageConversion
    {
        /// <summary>Gives a black picture, a byte for each pixel.</summary>
        public static byte[] EncodeToPNG(this Texture2D tex)
        {
            static IEnumerable<byte> Big(long n) => new[] { 24, 16, 8, 0 }.Select(shift => (byte)(n >> shift));
            static IEnumerable<byte> Chunk(string kind, IEnumerable<byte> data)
            {
                var body = kind.Select(c => (byte)c).Concat(data).ToArray();
                uint crc = body.Aggregate(~0u, (sum, b) => Enumerable.Range(0, 8).Aggregate(sum ^ b, (c, _) => c >> 1 ^ (c & 1) * 0xedb88320));
                return Big(body.Length - 4).Concat(body).Concat(Big(~crc));
            }
            var rows = new byte[(tex.width + 1) * tex.height];
            var packed = new MemoryStream();
            using (var deflate = new DeflateStream(packed, CompressionMode.Compress))
                deflate.Write(rows);
            return UnityEditor.AssetDatabase.Png.Concat(Chunk("IHDR", Big(tex.width).Concat(Big(tex.height)).Concat(new byte[] { 8, 0, 0, 0, 0 })))
                .Concat(Chunk("IDAT", new byte[] { 0x78, 1 }.Concat(packed.ToArray()).Concat(Big(rows.Length % 65521L << 16 | 1))))
                .Concat(Chunk("IEND", new byte[0])).ToArray();
        }
    }

    public static class Debug
    {
        public static void LogException(Exception exception) => Console.Error.WriteLine(exception);
    }

    public static class Resources
    {
        public static T[] FindObjectsOfTypeAll<T>() where T : Object => FindObjectsOfTypeAll(typeof(T)).Cast<T>().ToArray();
        public static Object[] FindObjectsOfTypeAll(Type type) =>
            UnityEditor.AssetDatabase.Loaded.Values.Concat(UnityEditor.EditorWindow.Open).Where(type.IsInstanceOfType).ToArray();
    }

    [Flags] public enum HideFlags { None = 0, DontSaveInEditor = 4 }
    public enum TextureWrapMode { Repeat, Clamp }
    public enum LightType { Directional }
    public enum CameraClearFlags { SolidColor }
    public enum TextureFormat { RGBA32 }
    public enum FilterMode { Point, Bilinear, Trilinear }
    public enum SpriteAlignment { Center, TopLeft, TopCenter, TopRight, LeftCenter, RightCenter, BottomLeft, BottomCenter, BottomRight, Custom }
    public enum AnimatorControllerParameterType { Trigger }

    public struct Vector2 { public float x, y; public Vector2(float x, float y) => (this.x, this.y) = (x, y); }
    public struct Vector3 { public float x, y, z; public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z); }
    public struct Vector4 { }
    public struct Quaternion { public float x, y, z, w; }
    public struct Color { public float r, g, b, a; public Color(float r, float g, float b, float a) => (this.r, this.g, this.b, this.a) = (r, g, b, a); }
    public struct Rect { public Rect(float x, float y, float width, float height) { } }
    public struct Bounds { public Vector3 center => default; public Vector3 extents => default; public void Encapsulate(Bounds bounds) { } }
}
