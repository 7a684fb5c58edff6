// A stand-in for MCP for Unity's end in the editor, and for a game and its artist. None of it is their makers' code.
using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEditor.Animations;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityEngine.UIElements;

#if !FABRIC_CAPTURE
namespace MCPForUnity.Editor.Tools
{
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class McpForUnityToolAttribute : Attribute
    {
        public McpForUnityToolAttribute(string name) { }

        public string Description { get; set; }
    }

    [AttributeUsage(AttributeTargets.Property)]
    public sealed class ToolParameterAttribute : Attribute
    {
        public ToolParameterAttribute(string description) { }
    }

    /// <summary>Answers each line with a line, in the project's folder. A line is a call of the package's tool, or what the artist does.</summary>
    static class Host
    {
        static void Main()
        {
#if FABRIC_ADDRESSABLES
            AssetDatabase.Save(new UnityEditor.AddressableAssets.Settings.AddressableAssetSettings(), UnityEditor.AddressableAssets.AddressableAssetSettingsDefaultObject.Asset);
#endif
            while (Console.ReadLine() is string line)
            {
                AssetDatabase.Loaded.Clear();
                var call = JObject.Parse(line);
                Console.WriteLine(JsonConvert.SerializeObject(call["artist"] == null ? Tool(call) : Artist((string)call["artist"], (string)call["asset"])));
            }
        }

        /// <summary>Calls it inside the player loop, as MCP for Unity may, and then lets the editor update.</summary>
        static object Tool(JObject call)
        {
            EditorApplication.InPlayerLoop = true;
            var reply = Fabric.Editor.Mailbox.HandleCommand(call);
            EditorApplication.InPlayerLoop = false;
            EditorApplication.update?.Invoke();
            return reply.IsCompleted && EditorApplication.update == null ? reply.Result : throw new InvalidOperationException("the tool has not finished");
        }

        /// <summary>Returns what was asked for, or else what is open afterwards.</summary>
        static object Artist(string does, string asset)
        {
            var opened = SceneManager.Open.GetRange(1, SceneManager.sceneCount - 1);
            switch (does)
            {
                case "open" or "edit" when asset.EndsWith(".prefab"):
                    PrefabStageUtility.Current = new PrefabStage { scene = new Scene { contents = new SceneAsset { path = asset, dirty = does == "edit" } } };
                    break;
                case "open" or "edit":
                    EditorSceneManager.OpenScene(asset, OpenSceneMode.Additive).contents.dirty = does == "edit";
                    break;
                case "close":
                    opened.ForEach(scene => EditorSceneManager.CloseScene(scene, true));
                    PrefabStageUtility.Current = null;
                    break;
                case "align" or "slice" when AssetImporter.GetAtPath(asset) is TextureImporter importer:
                    importer.alignment = (int)SpriteAlignment.BottomRight;
                    importer.spriteImportMode = does == "slice" ? SpriteImportMode.Multiple : SpriteImportMode.Single;
                    importer.SaveAndReimport();
                    break;
                case "play":
                    var states = AssetDatabase.LoadAssetAtPath<AnimatorController>(asset).layers[0].stateMachine.states;
                    return new { exits = states.SelectMany(child => child.state.transitions).Select(transition => transition.exitTime) };
#if UNITY_6000_0_OR_NEWER
                case "profile":
                    var target = Enum.Parse<BuildTarget>(System.IO.Path.GetFileNameWithoutExtension(asset));
                    AssetDatabase.CreateAsset(new UnityEditor.Build.Profile.BuildProfile { m_BuildTarget = target }, asset);
                    break;
                case "active":
                    return new { profile = AssetDatabase.GetAssetPath(UnityEditor.Build.Profile.BuildProfile.GetActiveBuildProfile()) };
#endif
            }
            return new { scenes = SceneManager.sceneCount, strays = SceneManager.GetActiveScene().GetRootGameObjects().Length, windows = EditorWindow.Open.Count };
        }
    }
}
#endif

namespace Game
{
    public enum Element { Fire, Ice }

    public sealed class Hit
    {
        public float delay;
        public Vector2 push;
    }

    public sealed class Ability : ScriptableObject
    {
        public int damage;
        public long seed = long.MaxValue;
        public string title;
        public Element element;
        public Sprite icon;
        public Hero caster;
        public Hit[] hits;

        [field: SerializeField] public int Cost { get; set; }
    }

    public sealed class Hero : MonoBehaviour
    {
        public Ability ability;
    }

    /// <summary>All but its volume is what capture must never keep.</summary>
    public sealed class Door : MonoBehaviour
    {
        public float volume;
        public string adminPassword, cursor, notes;
        public Login[] logins;
        public Hero owner;
        public Event opened;

        public sealed class Login { public string api_key; }
        public sealed class Event { public string[] m_PersistentCalls; }
    }

    namespace Tools
    {
        public sealed class Window : EditorWindow
        {
            public void CreateGUI()
            {
                var word = new TextField { name = "word" };
                var echo = new Label { name = "echo" };
                var locked = new Button(() => echo.text = "pressed") { name = "locked" };
                locked.SetEnabled(false);
                void Press()
                {
                    echo.text = word.value;
                    AssetDatabase.CreateFolder("Assets", "Names");
                    AssetDatabase.CreateAsset(new Ability { title = word.value }, "Assets/Names/Word.asset");
                }
                var form = new VisualElement();
                rootVisualElement.Add(form);
                new List<VisualElement>
                {
                    word, echo, locked, new Button(Press) { name = "press" }, new TextField { name = "token", value = "hidden", isPasswordField = true },
                    new Toggle { name = "rare" }, new IntegerField { name = "count" }, new Slider { name = "volume" }, new EnumField { name = "element", value = Element.Fire },
                    new DropdownField { name = "faction", choices = new List<string> { "Orcs", "Elves" } }, new Toggle { name = "twin" }, new Toggle { name = "twin" },
                }.ForEach(form.Add);
            }
        }
    }
}
