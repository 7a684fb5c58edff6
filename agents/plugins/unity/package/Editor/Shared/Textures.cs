using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEngine;

namespace Fabric.Editor
{
    /// <summary>A texture's import settings, in the contracts' words.</summary>
    static class Textures
    {
        public static readonly Dictionary<string, TextureImporterType> Types = new Dictionary<string, TextureImporterType>
        {
            ["sprite"] = TextureImporterType.Sprite,
            ["default"] = TextureImporterType.Default,
            ["normal_map"] = TextureImporterType.NormalMap,
        };

        public static readonly Dictionary<string, FilterMode> Filters = new Dictionary<string, FilterMode>
        {
            ["point"] = FilterMode.Point,
            ["bilinear"] = FilterMode.Bilinear,
            ["trilinear"] = FilterMode.Trilinear,
        };

        // Unity keeps spritePivot, and ignores it, while the alignment is one of these.
        static readonly Dictionary<SpriteAlignment, Vector2> Pivots = new Dictionary<SpriteAlignment, Vector2>
        {
            [SpriteAlignment.TopLeft] = new Vector2(0, 1),
            [SpriteAlignment.TopCenter] = new Vector2(0.5f, 1),
            [SpriteAlignment.TopRight] = new Vector2(1, 1),
            [SpriteAlignment.LeftCenter] = new Vector2(0, 0.5f),
            [SpriteAlignment.Center] = new Vector2(0.5f, 0.5f),
            [SpriteAlignment.RightCenter] = new Vector2(1, 0.5f),
            [SpriteAlignment.BottomLeft] = new Vector2(0, 0),
            [SpriteAlignment.BottomCenter] = new Vector2(0.5f, 0),
            [SpriteAlignment.BottomRight] = new Vector2(1, 0),
        };

        public static TextureImporterSettings Settings(TextureImporter importer)
        {
            var settings = new TextureImporterSettings();
            importer.ReadTextureSettings(settings);
            return settings;
        }

        public static JObject State(TextureImporter importer)
        {
            var state = new JObject();
            state["texture_type"] = Types.FirstOrDefault(type => type.Value == importer.textureType).Key ?? importer.textureType.ToString();
            state["filter"] = Filters.FirstOrDefault(filter => filter.Value == importer.filterMode).Key ?? "bilinear";
            state["pixels_per_unit"] = importer.spritePixelsPerUnit;
            var pivot = Pivots.TryGetValue((SpriteAlignment)Settings(importer).spriteAlignment, out var aligned) ? aligned : importer.spritePivot;
            state["pivot"] = new JArray(pivot.x, pivot.y);
            state["max_size"] = importer.maxTextureSize;
            state["mipmaps"] = importer.mipmapEnabled;
            return state;
        }
    }
}
