using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using Object = UnityEngine.Object;

namespace Fabric.Editor
{
    /// <summary>Makes out changes to serialised fields.</summary>
    sealed class FieldEdits
    {
        /// <summary>What was selected, as it was before the edit.</summary>
        public readonly Dictionary<Object, Reading> Before = new Dictionary<Object, Reading>();
        /// <summary>What the editor said had changed, as it was when it last said so. That is what is read back.</summary>
        public readonly Dictionary<Object, Reading> Seen = new Dictionary<Object, Reading>();

        /// <summary>Reports a new component or ScriptableObject, with all its fields that may be kept.</summary>
        public void Made(Report report, Object target, JObject subject, string verb, JObject address, string obstacle)
        {
            var now = new Reading(target);
            var values = Seen.GetValueOrDefault(target, now).Kept;
            report.Add(subject, verb, Report.Joined(address, Holding(values)), Report.Exists(false), Report.Joined(Report.Exists(true), Holding(now.Kept)), Report.Holds(now.Kept, values), obstacle);
            if (now.Omits)
                report.Unsupported(subject, verb, "it was made with a field that is never kept or cannot be set, such as a secret or a reference to what is not an asset");
            Done(target);
        }

        public void Set(Report report, Object target, JObject subject, string verb, JObject address, string obstacle)
        {
            if (Before.TryGetValue(target, out var before))
            {
                var now = new Reading(target);
                var seen = Seen.GetValueOrDefault(target, now);
                var values = Report.Differing(seen.Kept, before.Kept);
                if (values.HasValues)
                    report.Add(subject, verb, Report.Joined(address, Holding(values)), Holding(Report.Only(before.Kept, values)), Holding(Report.Only(now.Kept, values)), Report.Holds(now.Kept, values), obstacle);
                if (seen.HidesChangeFrom(before))
                    report.Unsupported(subject, verb, "a field changed that is never kept or cannot be set, such as code, a secret, text of several lines, a curve, or a reference to what is not an asset");
            }
            else
            {
                report.Unsupported(subject, verb, "it was not selected, so its fields before are not known; select it, and then edit it");
            }
            Done(target);
        }

        /// <summary>Returns what is yet to be reported. When the editor has named no one object, that is all that was selected.</summary>
        public List<Object> Left(bool all) => Seen.Keys.Union(all ? Before.Keys : Enumerable.Empty<Object>()).Where(target => target != null).ToList();

        public void Done(Object target)
        {
            Seen.Remove(target);
            Before.Remove(target);
        }

        public static JObject Holding(JObject values) => new JObject { ["values"] = values };
    }
}
