package sandbox

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/sandbox/handshake"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

func TestAnHonestSmokeIsAttested(t *testing.T) {
	s := newStandIn(t, lie{})
	r, err := s.attestor.Attest(t.Context(), "file.copy", "agent")
	if err != nil {
		t.Fatalf("Attest = %+v, %v", r, err)
	}
	var attest api.AttestSmoke
	var got record.Attestation
	must(0, api.Unmarshal(s.asked[attest.Action()], &attest))
	statement := must(seal.Open(attest.Evidence.Data, s.attestor.Key.Public()))
	must(0, statement.Decode(&got))
	want := record.Attestation{
		Scope: record.Scope{Workspace: origin}, Operation: "job", Contract: shipped().Blob.Digest, Receipt: got.Receipt,
		Checked: []string{"disposable", "isolated", "effect", "read_back", "clean_up"}, Lifetime: 900,
	}
	subjects := []seal.Subject{seal.About("job", api.DigestOf([]byte("job"))), seal.About("contract", want.Contract), seal.About("receipt", want.Receipt)}
	if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(statement.Subject, subjects) || s.records["evidence/"+string(got.Receipt)] == nil {
		t.Errorf("it signed %+v about %+v", got, statement.Subject)
	}
	if left := must(os.ReadDir(s.attestor.Sandbox)); len(left) > 0 {
		t.Errorf("the sandbox holds %v", left)
	}
}

func TestALyingAgentGetsNoSignature(t *testing.T) {
	writing := func(name string) func(*standIn) error {
		return func(s *standIn) error { return s.write(name, "other") }
	}
	linking := func(link func(old, name string) error) lie {
		return lie{files: func(s *standIn) error {
			outside := filepath.Join(s.attestor.Sandbox, "outside")
			return errors.Join(os.Rename(s.path("out/copy.txt"), outside), link(outside, s.path("out/copy.txt")))
		}}
	}
	saying := func(edit func(*record.Receipt)) lie { return lie{receipt: edit} }
	keyed := func(edit func(*record.Key)) lie {
		return lie{bundle: func(s *standIn, _ *api.Blob) {
			key := s.records["key/"+s.key.Public().ID()].(record.Key)
			edit(&key)
			s.records["key/"+s.key.Public().ID()] = key
		}}
	}
	for name, test := range map[string]struct {
		lie
		failed, cause string
	}{
		"the folder is swapped": {lie{
			files: func(s *standIn) error { return errors.Join(os.Rename(s.dir, s.dir+"2"), os.Mkdir(s.dir, 0o777)) },
			after: func(s *standIn) error { return errors.Join(os.Remove(s.dir), os.Rename(s.dir+"2", s.dir)) },
		}, "disposable", "moved or replaced"},
		"another file":   {lie{files: writing("out/more.txt")}, "disposable effect", "out/more.txt is neither"},
		"another folder": {lie{files: writing("extra/x")}, "disposable effect", "extra is neither"},

		"a hard link":     {linking(os.Link), "isolated", "hard link"},
		"a symbolic link": {linking(os.Symlink), "isolated effect read_back", "symbolic link"},
		"a working copy":  {lie{files: writing("../.git")}, "isolated", "version control"},

		"no target": {lie{
			files:   func(s *standIn) error { return os.Remove(s.path("out/copy.txt")) },
			receipt: func(r *record.Receipt) { r.Smoked = nil },
		}, "effect", "out:copy.txt was not written"},
		"a changed fixture": {lie{files: writing("in/hello.txt")}, "effect", "the fixture in:hello.txt"},
		"nothing is shown":  {lie{unseen: true}, "disposable isolated effect read_back", "never showed"},

		"other bytes":       {lie{files: writing("out/copy.txt")}, "read_back", "the attestor found"},
		"another operation": {saying(func(r *record.Receipt) { r.Operation = "older" }), "read_back", "another job"},
		"another workspace": {saying(func(r *record.Receipt) { r.Workspace = "other" }), "read_back", "another job"},
		"another contract":  {saying(func(r *record.Receipt) { r.Contracts[0] = api.DigestOf(nil) }), "read_back", "another contract"},
		"a dry run":         {saying(func(r *record.Receipt) { r.Mode = record.DryRun }), "read_back", "not of a smoke"},
		"another's key":     {keyed(func(k *record.Key) { k.Principal = "other" }), "read_back", "active key of agent"},
		"a revoked key":     {keyed(func(k *record.Key) { k.State = record.Revoked }), "read_back", "active key of agent"},
		"another receipt":   {lie{bundle: func(_ *standIn, b *api.Blob) { b.Digest = api.DigestOf(nil) }}, "read_back", "not the one"},
		"a forged signature": {lie{bundle: func(_ *standIn, b *api.Blob) {
			*b = api.NewBlob(bytes.Replace(b.Data, []byte(`"sig":"`), []byte(`"sig":"AAAA`), 1))
		}}, "read_back", "does not match"},

		"a file is left":            {lie{after: writing("out/copy.txt")}, "clean_up", "out is still there"},
		"the folder is carried off": {lie{after: func(s *standIn) error { return os.Rename(s.dir, s.dir+"2") }}, "clean_up", "moved or replaced"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStandIn(t, test.lie)
			r, err := s.attestor.Attest(t.Context(), "file.copy", "agent")
			if !errors.Is(err, ErrUnverified) || strings.Join(r.Checks.names(false), " ") != test.failed || !strings.Contains(string(must(api.Marshal(r))), test.cause) {
				t.Errorf("Attest = %+v, %v; want %s to fail with %q", r.Checks, err, test.failed, test.cause)
			}
			if r.Attestation != "" || len(s.asked) != 1 {
				t.Errorf("it asked for %s", s.asked)
			}
		})
	}
}

func TestAWriteThatChoosesItsFiles(t *testing.T) {
	contract, _ := contracts.Find("unity.rollback")
	const asset, meta, made = "out:game/Assets/Sword.asset", "out:game/Assets/Sword.asset.meta", "out:game/New/Axe.asset"
	type files = map[api.Path]string
	given := files{asset: string(contract.Smoke.Fixtures[asset]), meta: string(contract.Smoke.Fixtures[meta])}
	more := files{asset: given[asset], meta: "edited", made: "new"}
	for name, test := range map[string]struct {
		left, listed files
		failed       string
	}{
		"it writes and edits":      {more, more, ""},
		"it removes":               {nil, nil, ""},
		"it does nothing":          {given, given, "effect"},
		"it hides a file":          {more, files{asset: given[asset], meta: "edited"}, "read_back"},
		"it hides a removal":       {files{meta: given[meta]}, given, "read_back"},
		"it writes beside its own": {files{"out:games/a": "new"}, nil, "disposable effect"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStandIn(t, lie{
				files: func(s *standIn) error {
					err := errors.Join(os.RemoveAll(s.path("in")), os.Remove(s.path("out/copy.txt")))
					for p, text := range test.left {
						err = errors.Join(err, s.write(handshake.Name(p), text))
					}
					return err
				},
				receipt: func(r *record.Receipt) {
					r.Contracts[0], r.Smoked = must(contracts.Compile(contract)).Blob.Digest, map[api.Path]api.Digest{}
					for p, text := range test.listed {
						r.Smoked[p] = api.DigestOf([]byte(text))
					}
				},
			})
			s.records["capability/"+contract.Name] = record.CapabilityView{Capability: record.Capability{Digest: api.DigestOf(nil)}, Contract: &contract}
			r, err := s.attestor.Attest(t.Context(), contract.Name, "agent")
			if strings.Join(r.Checks.names(false), " ") != test.failed || (r.Attestation != "") != (test.failed == "") {
				t.Errorf("Attest = %+v, %v; want %q to fail", r, err, test.failed)
			}
		})
	}
}

// Mounting a device takes privileges that tests do not have.
func TestAnotherDeviceLeadsOut(t *testing.T) {
	if (identity{device: 2, links: 1}).confined("out", true, identity{device: 1}) == nil {
		t.Error("a folder on another device is confined")
	}
}

func TestASkippedSmokeIsNeitherAttestedNorALie(t *testing.T) {
	s := newStandIn(t, lie{unseen: true, receipt: func(r *record.Receipt) { r.Outcome, r.Cause = record.OutcomeSkipped, "no sandbox" }})
	_, err := s.attestor.Attest(t.Context(), "file.copy", "agent")
	if err == nil || errors.Is(err, ErrUnverified) || !strings.Contains(err.Error(), "skipped: no sandbox") || len(s.asked) != 1 {
		t.Errorf("Attest = %v, after asking for %s", err, s.asked)
	}
}

func TestASmokeThatNobodyWillWatchIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := newStandIn(t, lie{offline: cancel})
	if _, err := s.attestor.Attest(ctx, "file.copy", "agent"); !errors.Is(err, context.Canceled) || s.asked[api.Cancel{}.Action()] == nil {
		t.Errorf("Attest = %v, after asking for %s", err, s.asked)
	}
}

func TestTheSandboxMayNotHoldTheKey(t *testing.T) {
	dir := t.TempDir()
	if _, err := Enroll(t.Context(), filepath.Join(dir, "home"), Enrolment{Sandbox: dir}); err == nil || !strings.Contains(err.Error(), "share its key") {
		t.Errorf("Enroll = %v", err)
	}
}
