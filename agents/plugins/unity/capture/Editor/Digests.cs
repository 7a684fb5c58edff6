using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;

namespace Fabric.Editor
{
    static class Digests
    {
        const string Package = "Library/Fabric/Capture/";

        public static string Of(byte[] data)
        {
            using var sha = SHA256.Create();
            return Hex(sha.ComputeHash(data));
        }

        public static string Signature(string key, byte[] message)
        {
            using var mac = new HMACSHA256(Encoding.UTF8.GetBytes(key));
            return Hex(mac.ComputeHash(message));
        }

        /// <summary>Of this package's files, as observe.Build in Go. It is null if they are not where the agent installs them.</summary>
        public static string Build()
        {
            if (!Directory.Exists(Package))
                return null;
            var lines = Files("").OrderBy(name => name, StringComparer.Ordinal).Select(name => $"{Of(File.ReadAllBytes(Package + name))}  {name}\n");
            return "sha256:" + Of(Encoding.UTF8.GetBytes(string.Concat(lines)));
        }

        static IEnumerable<string> Files(string folder) => new DirectoryInfo(Package + folder).EnumerateFileSystemInfos()
            .Where(entry => entry.Name[0] != '.' && entry.Name != "__pycache__" && entry.Extension != ".meta")
            .SelectMany(entry => entry is DirectoryInfo ? Files(folder + entry.Name + "/") : new[] { folder + entry.Name });

        static string Hex(byte[] bytes) => string.Concat(bytes.Select(b => b.ToString("x2")));
    }
}
