using System;
using System.IO;
using System.Linq;
using System.Text;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEngine;

namespace Fabric.Editor
{
    /// <summary>Appends signed messages to one file of the mailbox. Its name and sequence are in SessionState, so it outlasts a reload of the scripts.</summary>
    sealed class Channel
    {
        const string Owner = "Fabric.Capture.Session", Name = "Fabric.Capture.Channel", Sequence = "Fabric.Capture.Sequence";
        const double BeatEvery = 2;

        public readonly Session Session;
        double said = double.NegativeInfinity;

        public Channel(Session session)
        {
            Session = session;
            if (IsOpen(session))
                return;
            string build = Digests.Build();
            SessionState.SetString(Owner, session.Identity);
            SessionState.SetString(Name, Guid.NewGuid().ToString());
            SessionState.SetInt(Sequence, 0);
            Say("hello", new JObject { ["build"] = build, ["version"] = Application.unityVersion });
        }

        public static bool IsOpen(Session session) => SessionState.GetString(Owner, "") == session.Identity;

        public static void Forget() => SessionState.EraseString(Owner);

        /// <summary>The whole project is one document, so that its changes become one operation.</summary>
        public void Report(JObject change)
        {
            change["document"] = SessionState.GetString(Name, "");
            change["reads"] = new JObject { ["project"] = Directory.GetCurrentDirectory() };
            Say("change", change);
        }

        public void Beat()
        {
            if (EditorApplication.timeSinceStartup - said >= BeatEvery)
                Say("beat", new JObject());
        }

        public void Leave()
        {
            if (Session.Read(Session)?.Identity == Session.Identity)
                Say("bye", new JObject());
            Forget();
        }

        void Say(string kind, JObject message)
        {
            string name = SessionState.GetString(Name, "");
            int sequence = SessionState.GetInt(Sequence, 0) + 1;
            SessionState.SetInt(Sequence, sequence);
            said = EditorApplication.timeSinceStartup;
            message.Merge(new JObject { ["recording"] = Session.Recording, ["channel"] = name, ["sequence"] = sequence, ["kind"] = kind });
            byte[] bytes = Encoding.UTF8.GetBytes(message.ToString(Formatting.None));
            byte[] line = Encoding.ASCII.GetBytes(Digests.Signature(Session.Key, bytes) + " ").Concat(bytes).Append((byte)'\n').ToArray();
            try
            {
                using var file = new FileStream(Session.Folder + name + ".jsonl", FileMode.Append, FileAccess.Write, FileShare.ReadWrite | FileShare.Delete);
                file.Write(line, 0, line.Length);
            }
            catch (Exception exception) when (exception is IOException or UnauthorizedAccessException)
            {
                // The recorder sees the gap in the sequence.
            }
        }
    }
}
