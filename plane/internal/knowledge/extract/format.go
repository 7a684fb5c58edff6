package extract

import (
	"errors"
	"fmt"
	"path"
	"strings"
)

// A Format is a way to read a file.
type Format string

// The formats. Confluence is Atlassian's storage format, which no file name stands for.
const (
	Markdown   Format = "markdown"
	Text       Format = "text"
	Code       Format = "code"
	HTML       Format = "html"
	Confluence Format = "confluence"
	PDF        Format = "pdf"
	DOCX       Format = "docx"
	CSV        Format = "csv"
	XLSX       Format = "xlsx"
	Image      Format = "image"
)

var byExtension = index(map[Format]string{
	Markdown: "md markdown mdown mkd mdx",
	Text:     "txt text log rst adoc asciidoc org tex srt vtt",
	Code: `go py pyi js jsx mjs cjs ts tsx mts cts vue svelte cs fs vb java kt kts scala groovy gradle swift m mm
		c h cc cpp cxx hh hpp inl rs zig rb php pl pm lua r jl dart ex exs erl hs ml clj el gd mel templ
		sh bash zsh fish ps1 psm1 bat cmd sql rego cedar proto graphql gql tf tfvars hcl nix cmake mk bzl dockerfile
		json jsonc json5 jsonl ndjson yaml yml toml ini cfg conf env properties xml xsd csproj asmdef uxml uss css scss sass less
		shader hlsl glsl wgsl cginc compute vert frag metal usf ush gdshader`,
	HTML:  "html htm xhtml",
	PDF:   "pdf",
	DOCX:  "docx docm dotx",
	CSV:   "csv tsv",
	XLSX:  "xlsx xlsm xltx",
	Image: "png jpg jpeg gif webp",
})

var byName = index(map[Format]string{
	Markdown: "readme changelog contributing",
	Text:     "license licence copying notice authors todo",
	Code:     "makefile gnumakefile dockerfile containerfile jenkinsfile justfile rakefile gemfile vagrantfile procfile codeowners cmakelists.txt go.mod",
})

// byMediaType lacks those that servers give to anything, such as text/plain and application/octet-stream.
var byMediaType = index(map[Format]string{
	Markdown: "text/markdown text/x-markdown",
	Code: `application/json application/yaml application/x-yaml text/yaml application/toml application/xml text/xml
		text/javascript application/javascript text/css application/sql application/x-sh text/x-python`,
	HTML:  "text/html application/xhtml+xml",
	PDF:   "application/pdf application/x-pdf",
	DOCX:  "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
	CSV:   "text/csv application/csv text/tab-separated-values",
	XLSX:  "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
	Image: "image/png image/jpeg image/gif image/webp",
})

// unread gives the next step for the extensions of formats that are not read, though some are text.
var unread = index(map[string]string{
	"save it as DOCX":          "doc dot odt rtf pages",
	"save it as XLSX":          "xls xlsb ods numbers",
	"export it as PDF":         "ppt pptx odp",
	"unpack it first":          "zip tar gz tgz 7z rar",
	"export it as PNG or JPEG": "psd psb tif tiff bmp heic tga exr svg",
})

func index[T comparable](lists map[T]string) map[string]T {
	all := map[string]T{}
	for value, list := range lists {
		for key := range strings.FieldsSeq(list) {
			all[key] = value
		}
	}
	return all
}

// FormatOf returns the format of a file, or "" if it is unknown. The media type is a web server's,
// or "", and wins when it is specific.
func FormatOf(name, mediaType string) Format {
	mediaType, _, _ = strings.Cut(strings.ToLower(mediaType), ";")
	mediaType = strings.TrimSpace(mediaType)
	base := strings.ToLower(path.Base(strings.ReplaceAll(name, `\`, "/")))
	for _, format := range []Format{byMediaType[mediaType], byName[base], byExtension[extension(base)]} {
		if format != "" {
			return format
		}
	}
	switch {
	case strings.HasPrefix(base, "dockerfile."), strings.HasPrefix(base, ".env."), strings.HasSuffix(mediaType, "+json"):
		return Code
	case mediaType == "text/plain":
		return Text
	}
	return ""
}

func extension(name string) string { return strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")) }

func readUnknown(b *builder, name string, data []byte) error {
	if step := unread[extension(name)]; step != "" {
		return fmt.Errorf(".%s files are not read; %s", extension(name), step)
	}
	err := readText(b, data)
	if errors.Is(err, errNotText) {
		return errors.New("it is not in a format that is read; save it as Markdown, text or code in UTF-8, or as HTML, PDF, DOCX, CSV, XLSX, PNG, JPEG, GIF or WebP")
	}
	return err
}
