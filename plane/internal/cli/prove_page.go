package cli

import (
	"bytes"
	_ "embed" // for the page
	"fmt"
	"html/template"
	"maps"
	"os"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/engine/replay"
)

//go:embed prove_page.html
var pageText string

// pageMagic is how each page begins.
const pageMagic = "<!DOCTYPE html>\n<html lang=\"en\" class=\"fabric-proof\">"

var partTitles = map[replay.Part]string{
	replay.PartOperation: "The operation", replay.PartDryRun: "Its dry run", replay.PartInspection: "The inspection that settled it",
	replay.PartRun: "The run", replay.PartPlan: "The plan", replay.PartCommission: "The commission", replay.PartGraph: "The graph",
	replay.PartCapability: "The capability", replay.PartSmoke: "The capability's smoke",
	replay.PartOverride: "Break-glass", replay.PartErasure: "Erasures", replay.PartKeys: "The keys", replay.PartPolicy: "The policy",
}

// A pageSection is the steps of one part.
type pageSection struct {
	Title string
	Steps []replay.ProvenStep
}

func sectionsOf(steps []replay.ProvenStep) (sections []pageSection) {
	for _, part := range replay.Parts {
		if own := slices.DeleteFunc(slices.Clone(steps), func(s replay.ProvenStep) bool { return s.Part != part }); len(own) > 0 {
			sections = append(sections, pageSection{partTitles[part], own})
		}
	}
	return sections
}

// argumentsOf spells each argument of a call as it would be typed.
func argumentsOf(call api.Call) (texts []string) {
	var arguments map[string]api.JSON
	if api.Unmarshal(call.Arguments, &arguments) != nil {
		return []string{string(call.Arguments)}
	}
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		texts = append(texts, name+"="+string(arguments[name]))
	}
	return texts
}

func writePage(name string, r replay.ProofReport) error {
	// The template escapes markup. What would reorder or hide the text around it is for "text" to spell out.
	t, err := template.New("").Funcs(template.FuncMap{
		"text":     func(v any) string { return api.Printable(fmt.Sprint(v)) },
		"second":   func(t api.Time) string { return t.Std().Format("2006-01-02 15:04:05 UTC") },
		"solo":     func(profiles []string) bool { return slices.Contains(profiles, "solo") },
		"sections": sectionsOf, "arguments": argumentsOf, "brief": brief,
		"id": provenID, "notes": notesOf, "work": workText, "outcome": outcomeText, "profiles": profilesText,
	}).Parse(pageText)
	if err != nil {
		return err
	}
	page := bytes.NewBufferString(pageMagic)
	if err := t.Execute(page, r); err != nil {
		return err
	}
	return os.WriteFile(name, page.Bytes(), 0o600)
}
