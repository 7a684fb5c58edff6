using UnityEditor;

namespace Fabric.Editor
{
    /// <summary>Lets capture tell Fabric's own imports from the artist's. Each package has its own copy of this class, so a static would not do.</summary>
    static class Operating
    {
        const string Key = "Fabric.Operating";

        public static bool Now
        {
            get => SessionState.GetBool(Key, false);
            set => SessionState.SetBool(Key, value);
        }
    }
}
