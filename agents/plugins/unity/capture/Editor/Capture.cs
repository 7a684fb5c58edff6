using UnityEditor;

namespace Fabric.Editor
{
    /// <summary>
    /// Follows the recorder's session, as the Go package api/observe specifies. With none that is live, it
    /// only looks for the file: it listens to nothing and reads no object.
    /// </summary>
    [InitializeOnLoad]
    static class Capture
    {
        const double LookEvery = 0.5;

        static double looked = double.NegativeInfinity;
        static Session session;
        static Channel channel;

        /// <summary>There is one only while it records.</summary>
        public static Watch Watch { get; private set; }

        static Capture()
        {
            EditorApplication.update += Update;
            AssemblyReloadEvents.beforeAssemblyReload += Flush;
            EditorApplication.quitting += Close;
        }

        static void Update()
        {
            if (EditorApplication.timeSinceStartup - looked >= LookEvery)
            {
                looked = EditorApplication.timeSinceStartup;
                Follow();
            }
            if (channel == null)
                return;
            if (Watch.Due())
                Flush();
            channel?.Beat();
        }

        static void Follow()
        {
            session = Session.Read(session);
            if (channel != null && channel.Session.Identity != session?.Identity)
                Drop();
            if (session == null)
                Channel.Forget();
            else if (channel == null && (!session.Closing || Channel.IsOpen(session)))
                (channel, Watch) = (new Channel(session), new Watch());
            if (session is { Closing: true })
                Close();
        }

        static void Flush()
        {
            // The editor may have stood still since it last looked.
            if (channel == null || channel.Session.Identity != Session.Read(session)?.Identity)
                return;
            foreach (var change in Watch.Settle())
                channel.Report(change);
        }

        static void Close()
        {
            Flush();
            channel?.Leave();
            Drop();
        }

        static void Drop()
        {
            Watch?.Dispose();
            (channel, Watch) = (null, null);
        }
    }

    /// <summary>Unity calls this whether or not anything records.</summary>
    sealed class Imports : AssetPostprocessor
    {
        static void OnPostprocessAllAssets(string[] importedAssets, string[] deletedAssets, string[] movedAssets, string[] movedFromAssetPaths) =>
            Capture.Watch?.Imported(importedAssets, deletedAssets, movedAssets, movedFromAssetPaths);
    }
}
