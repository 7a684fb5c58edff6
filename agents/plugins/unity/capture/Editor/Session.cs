using System;
using System.IO;
using System.Text;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Fabric.Editor
{
    /// <summary>The recorder's invitation, as observe.Session in Go.</summary>
    sealed class Session
    {
        /// <summary>The editor's working folder is always the project.</summary>
        public const string Folder = "Library/Fabric/Recording/";

        public string Recording, Key;
        public bool Closing;
        long expires;

        /// <summary>Tells it from another, and does not give its key away.</summary>
        public string Identity => Digests.Of(Encoding.UTF8.GetBytes(Recording + " " + Key));

        /// <summary>Returns null unless one is live. While the file cannot be read, the last one holds until it expires.</summary>
        public static Session Read(Session last)
        {
            const string name = Folder + "session.json";
            if (!File.Exists(name))
                return null;
            try
            {
                // Windows lets the recorder replace the file only if it is shared so.
                using var file = new StreamReader(new FileStream(name, FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete));
                last = Parse(JObject.Parse(file.ReadToEnd()));
            }
            catch (Exception exception) when (exception is IOException or UnauthorizedAccessException or JsonException or ArgumentException or FormatException or OverflowException)
            {
            }
            return last != null && last.expires > DateTimeOffset.UtcNow.ToUnixTimeSeconds() ? last : null;
        }

        static Session Parse(JObject s) => (string)s["application"] != "unity" || string.IsNullOrEmpty((string)s["key"]) ? null : new Session
        {
            Recording = (string)s["recording"],
            Key = (string)s["key"],
            Closing = (bool?)s["closing"] ?? false,
            expires = (long)s["expires"],
        };
    }
}
