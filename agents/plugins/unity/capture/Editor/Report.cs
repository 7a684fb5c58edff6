using System.Collections.Generic;
using System.Linq;
using System.Text;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using UnityEngine;

namespace Fabric.Editor
{
    /// <summary>The changes of one finished edit, each as a part of an observe.Message.</summary>
    sealed class Report
    {
        // MostChanges keeps one paste, or one tool's run, from filling a recording.
        const int MostChanges = 200;
        // These are observe.MaxStateBytes, and the contracts' limits on values and on a path.
        const int MostBytes = 8 << 10, MostFields = 200, MostText = 1000;

        public readonly List<JObject> Changes = new List<JObject>();
        readonly HashSet<string> causes = new HashSet<string>();

        public static JObject Exists(bool exists) => new JObject { ["exists"] = exists };

        /// <summary>An object's hash is made from its instance id, which lasts until the editor or its scene is closed.</summary>
        public static JObject Subject(string type, Object target, string name) => Subject(type, target.GetHashCode().ToString("x"), name);

        public static JObject Subject(string type, string id, string name) => new JObject { ["type"] = type, ["id"] = id, ["name"] = IsLine(name) ? name : "" };

        public static bool IsLine(string text) => Encoding.UTF8.GetByteCount(text) <= MostText && !text.Any(char.IsControl);

        /// <summary>Adds a change, unless something is in the way of naming its subject or of keeping it.</summary>
        public void Add(JObject subject, string verb, JObject arguments, JObject before, JObject after, bool readsBack, string obstacle = null)
        {
            var parts = new[] { arguments, before, after };
            if (Changes.Count >= MostChanges)
                obstacle = $"one edit made over {MostChanges} changes";
            else if (parts.Any(part => Encoding.UTF8.GetByteCount(part.ToString(Formatting.None)) > MostBytes) || arguments["values"]?.Count() > MostFields)
                obstacle ??= "its fields are too many or too large to keep";
            else if (parts.SelectMany(part => part.Descendants()).Any(token => token.Type == JTokenType.String && !IsLine((string)token)))
                obstacle ??= "a name in it is too long, or has more than one line";
            if (obstacle != null)
                Unsupported(subject, verb, obstacle);
            else
                Changes.Add(new JObject { ["subject"] = subject, ["verb"] = verb, ["arguments"] = arguments, ["before"] = before, ["after"] = after, ["check"] = readsBack ? "passed" : "mismatch" });
        }

        /// <summary>Says each cause once, of the first subject that has it. A cause quotes nothing from the project.</summary>
        public void Unsupported(JObject subject, string verb, string cause)
        {
            if (causes.Add(verb + cause))
                Changes.Add(new JObject { ["subject"] = subject ?? Subject("project", "project", ""), ["verb"] = verb, ["unsupported"] = cause });
        }

        /// <summary>Returns those members of a state that another lacks, or has with another value.</summary>
        public static JObject Differing(JObject state, JObject from) => new JObject(state.Properties().Where(member => !JToken.DeepEquals(member.Value, from[member.Name])));

        /// <summary>Returns those members of a state that another has too.</summary>
        public static JObject Only(JObject state, JObject like) => new JObject(state.Properties().Where(member => like.ContainsKey(member.Name)));

        public static bool Holds(JObject state, JObject wanted) => !Differing(wanted, state).HasValues;

        public static JObject Joined(JObject first, JObject second) => new JObject(first.Properties().Concat(second.Properties()));
    }
}
