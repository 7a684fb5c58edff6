using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEngine;

namespace Fabric.Editor
{
    /// <summary>Textures' import settings.</summary>
    static class Importers
    {
        static TextureImporter Of(JObject a)
        {
            string asset = (string)a["asset"];
            Unsaved.Refuse(Unsaved.At(asset));
            if (AssetImporter.GetAtPath(asset) is TextureImporter importer)
                return importer;
            throw new Refusal($"{asset} is not imported as a texture; check its importer in the editor");
        }

        public static JObject Set(JObject a)
        {
            var importer = Of(a);
            if (a["pivot"] != null && importer.spriteImportMode == SpriteImportMode.Multiple)
                throw new Refusal($"{a["asset"]} is a sheet, whose sprites have a pivot each; set those in the Sprite Editor");
            return Apply(importer, a);
        }

        public static JObject Apply(TextureImporter importer, JObject a)
        {
            if (a["texture_type"] is JToken type)
                importer.textureType = Textures.Types[(string)type];
            if (importer.textureType == TextureImporterType.Sprite && importer.spriteImportMode == SpriteImportMode.None)
                importer.spriteImportMode = SpriteImportMode.Single;
            if (a["pivot"] is JArray pivot)
            {
                var settings = Textures.Settings(importer);
                settings.spriteAlignment = (int)SpriteAlignment.Custom;
                settings.spritePivot = new Vector2((float)pivot[0], (float)pivot[1]);
                importer.SetTextureSettings(settings);
            }
            if (a["filter"] is JToken filter)
                importer.filterMode = Textures.Filters[(string)filter];
            importer.spritePixelsPerUnit = (float?)a["pixels_per_unit"] ?? importer.spritePixelsPerUnit;
            importer.maxTextureSize = (int?)a["max_size"] ?? importer.maxTextureSize;
            importer.mipmapEnabled = (bool?)a["mipmaps"] ?? importer.mipmapEnabled;
            Saving.Began = true;
            EditorUtility.SetDirty(importer);
            importer.SaveAndReimport();
            return State((string)a["asset"], (TextureImporter)AssetImporter.GetAtPath((string)a["asset"]));
        }

        public static JObject Read(JObject a) => State((string)a["asset"], Of(a));

        static JObject State(string asset, TextureImporter importer)
        {
            var state = Assets.State(asset);
            state.Merge(Textures.State(importer));
            return state;
        }
    }
}
