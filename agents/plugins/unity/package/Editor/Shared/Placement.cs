using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEngine;

namespace Fabric.Editor
{
    /// <summary>A GameObject's own state, in the contracts' words.</summary>
    static class Placement
    {
        public static JObject State(GameObject target) => target == null ? new JObject { ["exists"] = false } : new JObject
        {
            ["exists"] = true,
            ["name"] = target.name,
            ["active"] = target.activeSelf,
            ["layer"] = target.layer,
            ["tag"] = target.tag,
            ["position"] = Numbers(target.transform.localPosition),
            ["scale"] = Numbers(target.transform.localScale),
            ["prefab"] = PrefabUtility.GetPrefabAssetPathOfNearestInstanceRoot(target),
        };

        static JArray Numbers(Vector3 v) => new JArray(v.x, v.y, v.z);
    }
}
