package user

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/contracts"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/skill/playbook"
)

// The most characters of a step that a contract keeps, and of a need's words.
const maxSays, maxNeedWords = 500, 200

var (
	dotted        = regexp.MustCompile(`[a-z][a-z0-9_-]*(?:\.[a-z0-9][a-z0-9_-]*)+`)
	firstSentence = regexp.MustCompile(`^.*?[.!?](?: |$)`)
)

// A SkillDraft is an activation contract that nobody has reviewed.
type SkillDraft struct {
	Skill  string      `json:"skill"`
	Owner  string      `json:"owner"`
	Digest api.Digest  `json:"revision"`
	Steps  []DraftStep `json:"steps"`
}

// A DraftStep says how it came by its capability, or why it has none.
type DraftStep struct {
	api.SkillStep
	Why  string `json:"why"`
	Next string `json:"next,omitzero"`
}

// DraftSkill binds each numbered step of a playbook that leaves no doubt. It asks no model, and logs nothing.
func (u *User) DraftSkill(ctx context.Context, s record.Skill, steps []playbook.Step) (SkillDraft, error) {
	draft := SkillDraft{Skill: s.ID, Owner: s.Principal, Digest: s.Digest}
	all, err := All[record.Capability](ctx, u, "")
	if err != nil {
		return draft, err
	}
	known := map[string]record.Capability{}
	for _, name := range contracts.Names() {
		known[name] = record.Capability{}
	}
	for _, c := range all {
		known[c.ID] = c
	}
	for _, step := range steps {
		drafted, err := u.draftStep(ctx, step, known)
		if err != nil {
			return draft, err
		}
		if c, bound := known[drafted.Capability]; bound {
			if drafted.Digest = c.Digest; c.State != record.Pilot && c.State != record.Production {
				drafted.Next = "fabric why " + drafted.Capability
			}
			if c.State == "" || c.State == record.Candidate || c.State == record.Qualified {
				drafted.Next = "fabric capability pilot " + drafted.Capability
			}
		}
		draft.Steps = append(draft.Steps, drafted)
	}
	return draft, nil
}

func (u *User) draftStep(ctx context.Context, step playbook.Step, known map[string]record.Capability) (d DraftStep, err error) {
	const choose = "choose one, or make a step of each"
	d.Says = fmt.Sprintf("%.*s", maxSays, api.Printable(step.Says))
	named, unknown := namedIn(step.Whole, known)
	switch {
	case len(named) > 1:
		d.Why, d.Next = "it names several capabilities: "+strings.Join(named, ", "), choose
		return d, nil
	case len(named) == 1:
		d.Capability, d.Why = named[0], "the step names it"
		return d, nil
	case unknown != nil:
		d.Why, d.Next = "there is no capability "+unknown[0], "mend the name; fabric get capability lists them"
		return d, nil
	}
	words := firstSentence.FindString(step.Says + ".")
	var found record.Finding
	if len([]rune(words)) <= maxNeedWords { // a part of it may mean something else
		if found, err = u.Seek(ctx, api.Need{Words: strings.TrimRight(words, ".!? ")}); err != nil && api.StatusOf(err) != http.StatusUnprocessableEntity {
			return d, err
		}
	}
	for _, m := range found.Matches {
		if m.Kind == record.KindCapability {
			named = append(named, m.Name)
		}
	}
	switch {
	case named == nil:
		d.Why, d.Next = "no capability matches its words", "fabric capability find WORDS, or delete the step if it is a person's"
	case len(named) > 1 || found.More > 0:
		d.Why, d.Next = "several capabilities match its words: "+strings.Join(named, ", "), choose
	default:
		d.Capability, d.Why = named[0], "it is the Toolsmith's only match for the step's words"
	}
	return d, nil
}

// namedIn returns the capabilities that a text names, and what only starts as one of them does.
func namedIn(text string, known map[string]record.Capability) (named, unknown []string) {
	for _, word := range dotted.FindAllString(text, -1) {
		if _, is := known[word]; is {
			if !slices.Contains(named, word) {
				named = append(named, word)
			}
			continue
		}
		family, _, _ := strings.Cut(word, ".")
		for name := range known {
			if strings.HasPrefix(name, family+".") {
				unknown = append(unknown, word)
				break
			}
		}
	}
	return named, unknown
}

// File returns the draft as the YAML of an [api.ActivateSkill], with what its reviewer needs in comments.
func (d SkillDraft) File() []byte {
	quoted := func(text string) []byte {
		data, _ := api.Marshal(text) // it is printable, and so encodes
		return data
	}
	file := fmt.Appendf(nil, "# A draft, made by rules from a playbook's words. %s, who owns the skill, is to review each step.\n"+
		"# Then: fabric skill activate FILE. A step with no digest gets that of the capability in force.\nskill: %s\nrevision: %s\nsteps:\n",
		d.Owner, quoted(d.Skill), d.Digest)
	for _, step := range d.Steps {
		file = fmt.Appendf(file, "  - says: %s\n    # %s\n", quoted(step.Says), step.Why)
		if step.Next != "" {
			file = fmt.Appendf(file, "    # next: %s\n", step.Next)
		}
		if file = fmt.Appendf(file, "    capability: %s\n", quoted(step.Capability)); step.Digest != "" {
			file = fmt.Appendf(file, "    digest: %s\n", step.Digest)
		}
	}
	return file
}
