using System;
using System.Collections.Generic;
using System.IO;
using System.Text.RegularExpressions;
using System.Threading.Tasks;
using MCPForUnity.Editor.Tools;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using UnityEditor;

namespace Fabric.Editor
{
    /// <summary>
    /// The package's one tool. It does only what the agent has left in the project's Library, and each request at most once.
    /// The Go package that holds this one states the protocol.
    /// </summary>
    [McpForUnityTool("fabric_editor", Description = "For the Fabric agent alone. It does nothing for any other caller.")]
    public static class Mailbox
    {
        public sealed class Parameters
        {
            [ToolParameter("The request's action.")] public string action { get; set; }
            [ToolParameter("The request's key.")] public string key { get; set; }
        }

        // The editor's working folder is always the project.
        const string Folder = "Library/Fabric/";

        // Each takes the request's arguments and the name of its data file, and returns what it read.
        static readonly Dictionary<string, Func<JObject, string, JObject>> Actions = new Dictionary<string, Func<JObject, string, JObject>>
        {
            ["assets.saved"] = (a, _) => Unsaved.Check(a),
            ["asset.import"] = Assets.Import,
            ["asset.copy"] = (a, _) => Assets.Copy(a),
            ["asset.move"] = (a, _) => Assets.Move(a),
            ["asset.delete"] = (a, _) => Assets.Delete(a),
            ["importer.read"] = (a, _) => Importers.Read(a),
            ["importer.set"] = (a, _) => Importers.Set(a),
            ["prefab.create"] = (a, _) => Holder.CreatePrefab(a),
            ["prefab.inspect"] = (a, _) => GameObjects.List(a),
            ["scene.create"] = (a, _) => Holder.CreateScene(a),
            ["scene.inspect"] = (a, _) => GameObjects.List(a),
            ["gameobject.create"] = (a, _) => GameObjects.Create(a),
            ["gameobject.set"] = (a, _) => GameObjects.Set(a),
            ["gameobject.delete"] = (a, _) => GameObjects.Delete(a),
            ["component.add"] = (a, _) => Serialized.AddComponent(a),
            ["component.set"] = (a, _) => Serialized.SetComponent(a),
            ["component.remove"] = (a, _) => Serialized.RemoveComponent(a),
            ["scriptable.create"] = (a, _) => Serialized.CreateScriptable(a),
            ["scriptable.set"] = (a, _) => Serialized.SetScriptable(a),
            ["serialized.read"] = (a, _) => Serialized.Read(a),
            ["clip.create"] = (a, _) => Animations.CreateClip(a),
            ["controller.create"] = (a, _) => Animations.CreateController(a),
            ["addressable.list"] = (a, _) => Addresses.List(a),
            ["addressable.set"] = (a, _) => Addresses.Set(a),
            ["addressable.remove"] = (a, _) => Addresses.Remove(a),
            ["ui.read"] = (a, _) => Controls.Use(a),
            ["ui.set"] = (a, _) => Controls.Use(a),
            ["ui.trigger"] = (a, _) => Controls.Use(a),
            ["screenshot.capture"] = Screenshots.Capture,
            ["build.run"] = (a, _) => Builds.Run(a),
        };

        /// <summary>
        /// MCP for Unity may call this inside the player loop, where Unity will not build, so a build waits for the editor's next update.
        /// Its request is taken only then: until it has begun, the agent can still withdraw it.
        /// </summary>
        public static Task<object> HandleCommand(JObject parameters)
        {
            if ((string)parameters["action"] != "build.run")
                return Task.FromResult(Answer(parameters));
            var reply = new TaskCompletionSource<object>();
            void Later()
            {
                EditorApplication.update -= Later;
                try
                {
                    reply.SetResult(Answer(parameters));
                }
                catch (Exception exception)
                {
                    reply.TrySetException(exception);
                }
            }
            EditorApplication.update += Later;
            return reply.Task;
        }

        static object Answer(JObject parameters)
        {
            string action = (string)parameters["action"] ?? "", key = (string)parameters["key"] ?? "";
            if (action == "ping")
                return new { success = true };
            if (!Actions.TryGetValue(action, out var act) || !Regex.IsMatch(key, @"\A[0-9a-f]{32}\z"))
                return new { success = false, error = "That is not a request of the Fabric agent." };

            string mail = Folder + key;
            try
            {
                File.Move(mail + ".request", mail + ".taken");
            }
            catch (IOException)
            {
                return new { success = false, error = "The request has been taken already, or withdrawn." };
            }
            File.WriteAllText(mail + ".new", Do(act, action, mail).ToString(Formatting.None));
            File.Move(mail + ".new", mail + ".result");
            return new { success = true };
        }

        static JObject Do(Func<JObject, string, JObject> act, string action, string mail)
        {
            try
            {
                Operating.Now = true;
                // Text that looks like a date stays text.
                var request = JObject.Load(new JsonTextReader(new StringReader(File.ReadAllText(mail + ".taken"))) { DateParseHandling = DateParseHandling.None });
                if ((string)request["action"] != action)
                    throw new Refusal("the request is for another action than the call");
                return new JObject { ["state"] = act(request["arguments"] as JObject ?? new JObject(), mail + ".data") };
            }
            catch (Refusal refusal) when (!Saving.Began)
            {
                return new JObject { [refusal.Absent ? "absent" : "refused"] = refusal.Message };
            }
            catch (Exception exception)
            {
                UnityEngine.Debug.LogException(exception);
                return new JObject { ["failed"] = exception.Message };
            }
            finally
            {
                Saving.Began = Operating.Now = false;
            }
        }
    }

    /// <summary>Keeps a refusal's promise: one that comes after something may have been saved is a failure.</summary>
    static class Saving
    {
        public static bool Began;
    }
}
