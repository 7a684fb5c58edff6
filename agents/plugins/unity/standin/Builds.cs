// Stand-ins for Unity's build pipeline. They are not Unity's code, and make no player.
using System.IO;
using UnityEditor.Build.Reporting;

namespace UnityEditor
{
    public enum BuildTarget { Android = 13, StandaloneLinux64 = 24 }
    public enum BuildOptions { None, Development }

    public static class EditorApplication
    {
        public delegate void CallbackFunction();

        public static CallbackFunction update;
        public static event System.Action quitting;

        public static double timeSinceStartup { get; internal set; }
        public static bool isPlayingOrWillChangePlaymode { get; internal set; }
        internal static bool InPlayerLoop { get; set; }

        internal static void Quit() => quitting?.Invoke();
        internal static void Forget() => (update, quitting) = (null, null);
    }

    public sealed class EditorBuildSettingsScene
    {
        public bool enabled { get; set; }
        public string path { get; set; }
    }

    public static class EditorBuildSettings { public static EditorBuildSettingsScene[] scenes => new EditorBuildSettingsScene[0]; }

    public static class EditorUserBuildSettings
    {
        public static BuildTarget activeBuildTarget => BuildTarget.StandaloneLinux64;
        public static bool buildAppBundle => false;
    }

    public static class BuildPipeline
    {
        public static BuildReport BuildPlayer(string[] levels, string locationPathName, BuildTarget target, BuildOptions options) => Write(locationPathName);
#if UNITY_6000_0_OR_NEWER

        public static BuildReport BuildPlayer(BuildPlayerWithProfileOptions buildPlayerWithProfileOptions)
        {
            Build.Profile.BuildProfile.SetActiveBuildProfile(buildPlayerWithProfileOptions.buildProfile);
            return Write(buildPlayerWithProfileOptions.locationPathName);
        }
#endif

        /// <summary>Lists the project's assets in a file, and then fails if one is Assets/Broken.txt.</summary>
        static BuildReport Write(string player)
        {
            if (EditorApplication.InPlayerLoop)
                return new BuildReport { summary = new BuildSummary { totalErrors = 1, result = BuildResult.Unknown } };
            Directory.CreateDirectory(Path.GetDirectoryName(player));
            File.WriteAllLines(player, Directory.GetFiles("Assets", "*", SearchOption.AllDirectories));
            int errors = File.Exists("Assets/Broken.txt") ? 1 : 0;
            return new BuildReport { summary = new BuildSummary { totalErrors = errors, result = errors > 0 ? BuildResult.Failed : BuildResult.Succeeded } };
        }
    }

#if UNITY_6000_0_OR_NEWER
    public struct BuildPlayerWithProfileOptions
    {
        public Build.Profile.BuildProfile buildProfile { get; set; }
        public string locationPathName { get; set; }
        public BuildOptions options { get; set; }
    }

    namespace Build.Profile
    {
        public sealed class BuildProfile : UnityEngine.ScriptableObject
        {
            static BuildProfile active;
            [UnityEngine.SerializeField] internal BuildTarget m_BuildTarget;

            public static BuildProfile GetActiveBuildProfile() => active;
            public static void SetActiveBuildProfile(BuildProfile buildProfile) => active = buildProfile;
        }
    }
#endif

    namespace Build.Reporting
    {
        public enum BuildResult { Unknown, Succeeded, Failed }

        public struct BuildSummary
        {
            public BuildResult result { get; internal set; }
            public int totalErrors { get; internal set; }
        }

        public sealed class BuildReport { public BuildSummary summary { get; internal set; } }
    }
}
