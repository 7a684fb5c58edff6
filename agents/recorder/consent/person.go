package consent

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// A Search says where a person's identity may be, and whose.
type Search struct {
	// Name is from --as. Without it or FABRIC_AS, a home's default identity is taken, or else its only one.
	Name string
	// Identities is from --identities: a fabric home, and then the only place that is looked in.
	Identities string
}

// Find returns an identity in the agent's own log, from the first fabric home that has one: the agent's home,
// the folder above it, or the user's own. It is set to reach the plane where the agent does.
// That it is a person's is for the plane to say.
func (s Search) Find(agentHome string, agent *credential.Credential) (*credential.Credential, error) {
	name := cmp.Or(s.Name, os.Getenv("FABRIC_AS"))
	if err := api.CheckName(name); name != "" && err != nil {
		return nil, fmt.Errorf("--as: %w", err)
	}
	homes := s.homes(agentHome)
	for _, home := range homes {
		person, err := pick(home, name, agent)
		if person != nil {
			person.Server = agent.Server
		}
		if person != nil || err != nil {
			return person, err
		}
	}
	nobody := "nobody"
	if name != "" {
		nobody += " named " + name
	}
	return nil, fmt.Errorf("%s has joined this agent's workspace from %s; run `fabric join URL INVITATION`, or name your fabric home with --identities",
		nobody, strings.Join(homes, " or "))
}

func (s Search) homes(agentHome string) []string {
	if s.Identities != "" {
		return []string{s.Identities}
	}
	homes := []string{agentHome, filepath.Dir(agentHome)}
	own, _ := credential.DefaultHome("fabric") // there may be none
	if own = cmp.Or(os.Getenv("FABRIC_HOME"), own); own != "" && !slices.Contains(homes, own) {
		homes = append(homes, own)
	}
	return homes
}

// pick returns nil if the home has nobody who fits.
func pick(home, name string, agent *credential.Credential) (*credential.Credential, error) {
	if name != "" {
		return load(home, name, agent)
	}
	var settings struct {
		Default string `json:"default"`
	}
	if credential.ReadSecret(filepath.Join(home, "settings.json"), &settings) == nil && api.CheckName(settings.Default) == nil {
		if person, err := load(home, settings.Default, agent); person != nil || err != nil {
			return person, err
		}
	}
	var only *credential.Credential
	entries, _ := os.ReadDir(filepath.Join(home, "identities")) // there may be none
	for _, entry := range slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !e.IsDir() }) {
		person, err := load(home, entry.Name(), agent)
		switch {
		case err != nil:
			return nil, err
		case person != nil && only != nil:
			return nil, fmt.Errorf("%s has several identities, such as %s and %s; say who you are with --as", home, only.Name, person.Name)
		}
		only = cmp.Or(person, only)
	}
	return only, nil
}

// load returns nil for a name that has not joined the agent's log from this home.
func load(home, name string, agent *credential.Credential) (*credential.Credential, error) {
	person, err := credential.Load(filepath.Join(home, "identities", name, agent.Workspace+".json"))
	if errors.Is(err, fs.ErrNotExist) || err == nil && person.Trust != agent.Trust {
		return nil, nil
	}
	return person, err
}
