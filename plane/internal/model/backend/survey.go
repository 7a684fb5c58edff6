package backend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
)

// confinableSince is the oldest Ollama that has been seen to honour the suffix :local.
const confinableSince = "v0.24.0"

// A Survey is what a server says of one model.
type Survey struct {
	// Ready is one of record's states of a node, and Problem says why it is not a good one.
	Ready, Problem string
	// Ollama is set if the server is one, and the rest only then.
	Ollama bool
	// Confinable is set if it may forward calls to the cloud, and can be told for each not to.
	Confinable bool
	Abilities  []string
	Context    int64
	// Size is that of its files, in bytes.
	Size   int64
	Loaded map[string]int64 // the bytes of each model in memory, by FullName
	// Digest is that of its files.
	Digest string
}

// FullName returns a model's name as Ollama lists it.
func FullName(name string) string {
	if !strings.Contains(name[strings.LastIndexByte(name, '/')+1:], ":") {
		name += ":latest"
	}
	return strings.ToLower(name)
}

type ollamaListing struct {
	Name       string `json:"name"`
	Size       int64  `json:"size"`
	Digest     string `json:"digest"`
	RemoteHost string `json:"remote_host"`
}

type ollamaList struct {
	Models []ollamaListing `json:"models"`
}

type openAIListing struct {
	ID      string   `json:"id"`
	Aliases []string `json:"aliases"`
	Context int64    `json:"max_model_len"` // vLLM's
	Meta    struct {
		Context int64 `json:"n_ctx"`
	} `json:"meta"` // llama.cpp's
}

type openAIList struct {
	Data []openAIListing `json:"data"`
}

// Unready returns a survey that keeps only what guards calls, which one failed request must not take away.
func (s Survey) Unready(state, problem string) Survey {
	return Survey{Ready: state, Problem: problem, Ollama: s.Ollama, Confinable: s.Confinable}
}

// Look surveys a server. It sends no prompt, and loads nothing.
func (t Target) Look(ctx context.Context) Survey {
	if t.Card.API == api.Anthropic {
		return Survey{Ready: record.NodeReady}
	}
	if !t.native() {
		root := t
		root.URL = strings.TrimSuffix(strings.TrimRight(t.URL, "/"), "/v1")
		banner, err := root.read(ctx, "/", nil)
		if f, _ := errors.AsType[*Failure](err); isDown(err) && f.Status/100 != 3 && f.Status/100 != 4 {
			return t.Survey.Unready(record.NodeDown, err.Error())
		}
		t.Survey.Ollama = string(banner) == "Ollama is running"
	}
	if t.Survey.Ollama = t.native(); t.Survey.Ollama {
		return t.ollamaLook(ctx)
	}
	var list openAIList
	if err := t.fetch(ctx, "/models", nil, &list); isDown(err) {
		return Survey{Ready: record.NodeDown, Problem: err.Error()}
	}
	served := t.Card.Served()
	switch {
	case len(list.Data) == 0: // not every server lists its models
		return Survey{Ready: record.NodeReady}
	case slices.ContainsFunc(list.Data, func(m openAIListing) bool { return m.ID == served || slices.Contains(m.Aliases, served) }):
		return Survey{Ready: record.NodeLoaded}
	default: // llama.cpp would answer with whichever it has
		return Survey{Ready: record.NodeMissing, Problem: fmt.Sprintf("it serves %.80q; if that is the same model, give that as the card's upstream", list.Data[0].ID)}
	}
}

// isDown reports whether an error is more than a route that the server lacks.
func isDown(err error) bool {
	f, ok := errors.AsType[*Failure](err)
	return ok && f.Outcome != api.Malformed && f.Status != http.StatusNotFound && f.Status != http.StatusMethodNotAllowed && f.Status != http.StatusNotImplemented
}

func (t Target) ollamaLook(ctx context.Context) Survey {
	s, name := t.Survey, FullName(t.Card.Served())
	var tags ollamaList
	if err := t.fetch(ctx, "/api/tags", nil, &tags); isDown(err) {
		return t.Survey.Unready(record.NodeDown, err.Error())
	}
	var listing ollamaListing
	if i := slices.IndexFunc(tags.Models, func(m ollamaListing) bool { return FullName(m.Name) == name }); i >= 0 {
		listing = tags.Models[i]
	}
	// Showing a model reads its file, so that is done once for each digest.
	if listing.RemoteHost == "" && (listing.Digest == "" || listing.Digest != s.Digest) {
		var err error
		if s, listing.RemoteHost, err = t.ollamaShow(ctx); isDown(err) {
			return t.Survey.Unready(record.NodeDown, err.Error())
		} else if err != nil && listing.Name == "" && tags.Models != nil {
			return t.Survey.Unready(record.NodeMissing, "get it with: ollama pull "+t.Card.Served())
		}
	}
	if listing.RemoteHost != "" {
		return t.Survey.Unready(record.NodeRemote, fmt.Sprintf("it forwards to %.80s; write location: cloud", listing.RemoteHost))
	}
	s.Ready, s.Problem, s.Size, s.Digest, s.Confinable = record.NodeReady, "", listing.Size, listing.Digest, t.Survey.Confinable || t.confinable(ctx)
	if s.Loaded, _ = t.Loaded(ctx); s.Loaded[name] != 0 { // without the list, none is known to be
		s.Ready = record.NodeLoaded
	}
	return s
}

func (t Target) ollamaShow(ctx context.Context) (s Survey, remoteHost string, err error) {
	var shown struct {
		Capabilities []string       `json:"capabilities"`
		Info         map[string]any `json:"model_info"`
		RemoteHost   string         `json:"remote_host"`
	}
	err = t.fetch(ctx, "/api/show", map[string]string{"model": t.Card.Served()}, &shown)
	length, _ := shown.Info[fmt.Sprint(shown.Info["general.architecture"], ".context_length")].(float64)
	return Survey{Ollama: true, Abilities: shown.Capabilities, Context: int64(length)}, shown.RemoteHost, err
}

func (t Target) confinable(ctx context.Context) bool {
	var about struct {
		Version string `json:"version"`
		Cloud   *struct {
			Disabled bool `json:"disabled"`
		} `json:"cloud"`
	}
	return t.fetch(ctx, "/api/status", nil, &about) == nil && about.Cloud != nil && !about.Cloud.Disabled &&
		t.fetch(ctx, "/api/version", nil, &about) == nil && semver.Compare("v"+about.Version, confinableSince) >= 0
}

// Loaded returns the bytes of each model that an Ollama has in memory.
func (t Target) Loaded(ctx context.Context) (map[string]int64, error) {
	var list ollamaList
	err := t.fetch(ctx, "/api/ps", nil, &list)
	loaded := map[string]int64{}
	for _, m := range list.Models {
		loaded[FullName(m.Name)] = cmp.Or(m.Size, 1)
	}
	return loaded, err
}
