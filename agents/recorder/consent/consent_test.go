package consent_test

import (
	"errors"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/agents/recorder/consent"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/seal"
)

func identity(t *testing.T, name, origin string) *credential.Credential {
	key, err := seal.GenerateKey(seal.Ed25519)
	if err != nil {
		t.Fatal(err)
	}
	return &credential.Credential{Name: name, Workspace: "default", Trust: api.Trust{Origin: origin}, Key: key}
}

func TestEachDisclosureNeedsItsOwnYes(t *testing.T) {
	const four = "observed,sensitive,control,stop"
	ada := identity(t, "ada", "plane")
	for _, c := range []struct {
		name, accept, answers string
		pictures              bool
		missing               string
	}{
		{name: "nothing", missing: "observed, sensitive, control, stop;"},
		{name: "three", accept: "observed,control,stop", missing: "not accepted: sensitive;"},
		{name: "four", accept: four},
		{name: "pictures that were not asked for", accept: four + ",pictures"},
		{name: "four, with pictures", accept: four, pictures: true, missing: "not accepted: pictures;"},
		{name: "five", accept: four + ",pictures", pictures: true},
		{name: "four answers", answers: "y\nYes\n y \ny\n"},
		{name: "four answers, with pictures", answers: "y\ny\ny\ny\n", pictures: true, missing: "not accepted: pictures;"},
		{name: "only the rest is asked", accept: four, answers: "y\n", pictures: true},
		{name: "just Enter", answers: "y\n\ny\ny\n", missing: "not accepted: sensitive, control, stop;"},
		{name: "an unfinished line", answers: "y\ny\ny\ny", missing: "not accepted: stop;"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var shown strings.Builder
			q := consent.Question{Needed: consent.ForRecording(c.pictures), Accepted: strings.FieldsFunc(c.accept, func(r rune) bool { return r == ',' }), Out: &shown}
			if c.answers != "" {
				q.Answers = strings.NewReader(c.answers)
			}
			given, err := consent.Obtain(t.Context(), q, func() (*credential.Credential, error) { return ada, nil })
			if c.missing != "" {
				if given != nil || !errors.Is(err, consent.ErrWithheld) || !strings.Contains(err.Error(), c.missing) || !strings.Contains(err.Error(), "--accept "+four) {
					t.Fatalf("got %v", err)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			blob, err := given.Sign(record.Consent{Agent: "desk", Ticket: "ART-1"})
			statement, unopened := seal.Open(blob.Data, ada.Key.Public())
			var signed record.Consent
			if err := errors.Join(err, unopened, statement.Decode(&signed)); err != nil {
				t.Fatal(err)
			}
			if got := slices.Sorted(maps.Keys(signed.Accepted)); !slices.Equal(got, slices.Sorted(slices.Values(q.Needed))) {
				t.Errorf("signed %v", got)
			}
			for line := range strings.Lines(shown.String()) {
				if name, words, _ := strings.Cut(strings.TrimSpace(line), ": "); signed.Accepted[name] == api.DigestOf([]byte(words)) {
					delete(signed.Accepted, name)
				}
			}
			if len(signed.Accepted) > 0 {
				t.Errorf("signed words that were not shown: %v", signed.Accepted)
			}
		})
	}
}

func TestNobodyCannotConsent(t *testing.T) {
	q := consent.Question{Needed: consent.ForRehearsal(), Accepted: consent.ForRehearsal(), Out: io.Discard}
	nobody := func() (*credential.Credential, error) { return nil, io.EOF }
	if _, err := consent.Obtain(t.Context(), q, nobody); !errors.Is(err, consent.ErrWithheld) || !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
	q.Accepted = []string{"all"}
	if _, err := consent.Obtain(t.Context(), q, nobody); !errors.Is(err, consent.ErrUnknown) {
		t.Errorf("got %v", err)
	}
}

func TestThePersonIsFound(t *testing.T) {
	above, own, named := t.TempDir(), t.TempDir(), t.TempDir()
	for _, variable := range []string{"XDG_DATA_HOME", "HOME", "AppData"} {
		t.Setenv(variable, own)
	}
	t.Setenv("FABRIC_AS", "")
	own, _ = credential.DefaultHome("fabric")
	join := func(home, name, origin string) {
		if err := identity(t, name, origin).Save(filepath.Join(home, "identities", name, "default.json")); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(s consent.Search, want string) {
		t.Helper()
		person, err := s.Find(filepath.Join(above, "agent"), identity(t, "desk", "plane"))
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && person.Name != want {
			t.Errorf("%+v: got %v, %v; want %s", s, person, err, want)
		}
	}
	join(above, "stranger", "another plane")
	expect(consent.Search{}, "nobody has joined")
	join(own, "ada", "plane")
	expect(consent.Search{}, "ada")
	join(above, "bob", "plane")
	expect(consent.Search{}, "bob")
	join(above, "cy", "plane")
	expect(consent.Search{}, "say who you are with --as")
	if err := credential.WriteSecret(filepath.Join(above, "settings.json"), map[string]string{"default": "cy"}); err != nil {
		t.Fatal(err)
	}
	expect(consent.Search{}, "cy")
	expect(consent.Search{Name: "../x"}, "is not a name")
	expect(consent.Search{Name: "ada", Identities: named}, "nobody named ada has joined")
	t.Setenv("FABRIC_AS", "ada")
	expect(consent.Search{}, "ada")
	expect(consent.Search{Name: "bob"}, "bob")
}
