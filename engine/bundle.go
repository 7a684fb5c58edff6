package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/go-json-experiment/json"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/attestors/evidence"
)

// A Bundle is a loaded policy. It is shared by all who load the same files, so nothing may change it.
type Bundle struct {
	Files     Files
	Blob      api.Blob
	Catalogue Catalogue
	Settings  Settings
	// Root is what keyless evidence must verify under. It is nil if the bundle pins none.
	Root *evidence.Root
	Apps map[string]*App

	cedar    *authoriser
	scrutiny scrutiny
	// gates are read through [Bundle.gate], [Bundle.declared] or [Bundle.allGates], since a vouched bundle defers them.
	gates    map[string]*gate
	deferred *regoSource
	all      func() map[string]*gate
	// compiler returns one with all of the modules. It rests on nothing else, so bundles that have the same ones share it.
	compiler func() *ast.Compiler
}

// A scrutiny is how closely a bundle is checked as it loads. It has no bearing on what the bundle decides.
type scrutiny int

const (
	accepted scrutiny = iota // it has passed every check before
	thorough
)

// Settings are the bundle's data that the plane needs in order to propose writes
// that the gates will accept, and to watch for drift. They allow nothing by themselves.
type Settings struct {
	Profile struct {
		Name string `json:"name"`
	} `json:"profile"`
	Profiles map[string]struct {
		Admins int `json:"admins"`
	} `json:"profiles"`
	Roles map[string]struct {
		Type      string `json:"type"`
		SignsOff  bool   `json:"signs_off"`
		Sponsored bool   `json:"sponsored"`
	} `json:"roles"`
	Founder struct {
		Roles      []string    `json:"roles"`
		Invitation api.Seconds `json:"invitation"`
	} `json:"founder"`
	Service struct {
		Roles []string `json:"roles"`
	} `json:"service"`
	Limits struct {
		Operation struct {
			Queue    api.Seconds `json:"queue"`
			Grace    api.Seconds `json:"grace"`
			Attempts int         `json:"attempts"`
			ReadBack api.Seconds `json:"read_back"`
		} `json:"operation"`
		Policy struct {
			Preview int64 `json:"preview"`
		} `json:"policy"`
		Drift struct {
			Probe api.Seconds `json:"probe"`
			Smoke api.Seconds `json:"smoke"`
		} `json:"drift"`
	} `json:"limits"`
	Sources struct {
		Hosts []string `json:"hosts"`
		Jira  string   `json:"jira"`
	} `json:"sources"`
	Provenance struct {
		Sources bool `json:"sources"`
	} `json:"provenance"`
	Console struct {
		OIDC OIDC `json:"oidc"`
	} `json:"console"`
	Witnesses []api.Witness     `json:"witnesses"`
	Notify    api.Notify        `json:"notify"`
	Models    ModelSettings     `json:"models"`
	Knowledge KnowledgeSettings `json:"knowledge"`
	Advice    AdviceSettings    `json:"advice"`
	Planning  PlanningSettings  `json:"planning"`
	Recording RecordingSettings `json:"recording"`
	// Offers has, by action, the requirements that something must meet for an assistant to be offered it.
	Offers map[string][]string `json:"offers"`
	// Erasable lists the types of evidence that hold users' content.
	Erasable []string `json:"erasable"`
	// Retention is read through [Settings.Term].
	Retention map[string]api.Seconds `json:"retention"`
}

// Open loads a bundle from its blob.
func Open(ctx context.Context, blob []byte) (*Bundle, error) { return open(ctx, blob, thorough) }

// Reopen is [Open] for a bundle that has loaded before, such as one that a log cites.
// It does not look again for an author's mistakes, which takes most of the time.
func Reopen(ctx context.Context, blob []byte) (*Bundle, error) { return open(ctx, blob, accepted) }

func open(ctx context.Context, blob []byte, how scrutiny) (*Bundle, error) {
	if b := loaded.get(api.DigestOf(blob), how); b != nil {
		return b, nil
	}
	var files Files
	if err := api.Unmarshal(blob, &files); err != nil {
		return nil, fmt.Errorf("not a policy bundle: %w", err)
	}
	return loadUntil(ctx, files, how)
}

// LimitLoad bounds the loading of a draft. A bundle that was accepted has no such limit, since a slower machine must load it too.
func LimitLoad(ctx context.Context) (context.Context, context.CancelFunc) {
	const limit = 60 * api.MaxEvaluation
	return context.WithTimeoutCause(ctx, limit, Faults{{
		Says: fmt.Sprintf("it did not load within %s", limit), Hint: "look for very large or deeply nested rules and data",
	}})
}

// Load compiles and checks a bundle. Unless ctx ends first, its error is [Faults].
//
// Old logs are replayed through it, so it may never come to refuse what a release accepted.
func Load(ctx context.Context, files Files) (*Bundle, error) {
	if b := loaded.withFiles(files, thorough); b != nil {
		return b, nil
	}
	return loadUntil(ctx, maps.Clone(files), thorough)
}

func loadUntil(ctx context.Context, files Files, how scrutiny) (*Bundle, error) {
	// Parsers and compilers cannot be interrupted, so the caller does not wait for them.
	var b *Bundle
	done := make(chan error, 1)
	go func() {
		done <- guarded(func() (err error) {
			b, err = load(ctx, files, how)
			return err
		})
	}()
	select {
	case err := <-done:
		if err == nil {
			loaded.put(b)
			return b, nil
		} else if ctx.Err() == nil {
			return nil, FaultsOf(err)
		}
	case <-ctx.Done():
	}
	return nil, context.Cause(ctx)
}

// guarded turns a parser's or a compiler's panic into an error.
func guarded(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = Fault{Says: fmt.Sprintf("it made a compiler fail: %v", cause), Hint: "undo the latest edits to find the cause"}
		}
	}()
	return f()
}

func load(ctx context.Context, files Files, how scrutiny) (*Bundle, error) {
	blob, err := files.Canonical()
	if err != nil {
		return nil, err
	}
	if len(blob) > api.MaxBundleBytes {
		return nil, fmt.Errorf("it is past its limit of %d MiB; keep only policy in its folder", api.MaxBundleBytes>>20)
	}
	deferring := isVouched(files)
	if deferring {
		how = thorough
	} else if err := files.Check(); err != nil {
		return nil, err
	}
	b := &Bundle{Files: files, Blob: api.NewBlob(blob), scrutiny: how}
	if known := loaded.get(b.Blob.Digest, how); known != nil {
		return known, nil
	}
	files, apps, err := files.splitApps()
	if err != nil {
		return nil, err
	}
	if b.Apps, err = loadApps(apps); err != nil {
		return nil, err
	}
	if b.Catalogue, err = files.Catalogue(); err != nil {
		return nil, err
	}
	if b.Root, err = files.trustedRoot(); err != nil {
		return nil, err
	}
	data, err := files.data()
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &b.Settings); err != nil {
		return nil, fmt.Errorf("data.yaml: %w; restore %s, which says what it takes", err, dataSchemaFile)
	}
	var keys []string
	for _, w := range b.Settings.Witnesses {
		keys = append(keys, w.Key)
	}
	if _, err := proof.ParseWitnesses(keys...); err != nil {
		return nil, fmt.Errorf("%s: %w", files.placeOf("witnesses").Place(), err)
	}
	if err := b.checkRetention(); err != nil {
		return nil, fmt.Errorf("%s: %w", files.placeOf("retention").Place(), err)
	}
	if err := b.checkMatchable(data); err != nil {
		return nil, err
	}
	var cedarErr error
	b.cedar, cedarErr = loadCedar(files, b.Catalogue, b.Settings)
	if deferring {
		return b, errors.Join(cedarErr, b.deferGates(files, data))
	}
	source, err := parseRego(files, data)
	if err == nil && how == accepted {
		err = b.loadGates(ctx, source)
	} else if err == nil {
		misspelt, unread := source.checkDataRead(files)
		if err = errors.Join(misspelt, source.checkMetIsSet()); err == nil {
			err = cmp.Or(b.loadGates(ctx, source), unread)
		}
	}
	if cedarErr == nil && err == nil {
		cedarErr = b.checkKinds()
	}
	return b, errors.Join(cedarErr, err)
}
