package knowledge

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/plane/internal/console/ui"
	"github.com/fabric-intelligence/fabric/plane/internal/console/web"
	"github.com/fabric-intelligence/fabric/plane/internal/user/folder"
	"github.com/fabric-intelligence/fabric/plane/internal/user/wording"
)

// maxOutcomes is how many files of each group a page names.
const maxOutcomes = 100

// A batch is what became of the files of one form. Those that need a look are kept apart from those that do not.
type batch struct {
	refused, held, added group
	passedOver           int
	// cut is why the rest did not arrive.
	cut error
}

type group struct {
	count int
	first []outcome
}

type outcome struct {
	name, says, url string
}

func (g *group) add(o outcome) {
	if g.count++; len(g.first) < maxOutcomes {
		o.name, o.says = ui.Brief(o.name, 200), ui.Brief(o.says, 400)
		g.first = append(g.first, o)
	}
}

func (b *batch) summary() string {
	part := func(n int, what string) string { return wording.When(n > 0, ui.Number(n)+" "+what) }
	return wording.Phrases(ui.Count(b.added.count, "file")+" added", part(b.held.count, "held"), part(b.refused.count, "not added"), part(b.passedOver, "passed over"))
}

// addFiles holds one file in memory at a time. It reads them all whatever happens, as a browser that is still sending shows no answer.
func addFiles(v *web.Visit) error {
	var b batch
	var fatal error
	collection := v.Value("collection")
	if err := api.CheckName(collection); collection != "" && err != nil {
		fatal = api.Invalidf("the collection %v; mend it, and choose the files again", err)
	}
	sent := folder.NewSent()
	for file, err := range v.Files() {
		if b.cut = err; err != nil || fatal != nil {
			continue
		}
		switch over, err := sent.PassesOver(file.Name, file); {
		case err != nil:
			fatal = api.Invalidf("%v", err)
		case over:
			b.passedOver++
		default:
			fatal = b.send(v, file, collection)
		}
	}
	if fatal != nil {
		return fatal
	}
	if b.cut == nil && b.added.count+b.held.count+b.refused.count+b.passedOver == 0 {
		return api.Invalidf("no file arrived; choose some files, or a folder that has some")
	}
	return viewing(func(v *web.Visit, view record.KnowledgeView) error { return trained(v, view, &b) })(v)
}

// send returns an error only if no later file could be added either.
func (b *batch) send(v *web.Visit, file web.File, collection string) error {
	data, err := io.ReadAll(io.LimitReader(file, api.MaxSourceBytes+1))
	if err == nil && len(data) > api.MaxSourceBytes {
		err = fmt.Errorf("it is over the limit of %d MiB; split it", api.MaxSourceBytes>>20)
	}
	var d api.Decision
	if err == nil {
		// Not Ask: a prompt for a signature could not send the files again. What was removed is restored only if it was chosen itself.
		d, err = v.Do(v.Ctx, api.AddSource{Address: "upload:" + file.Name, Data: data, Collection: collection, Restore: !strings.Contains(file.Name, "/")})
	}
	switch {
	case api.StatusOf(err) == http.StatusUnauthorized || v.Ctx.Err() != nil:
		return err
	case err != nil:
		b.refused.add(outcome{name: file.Name, says: strings.TrimPrefix(err.Error(), "upload:"+file.Name+": ")})
	case d.Verdict == api.Allow:
		s := added(v, d)
		b.added.add(outcome{file.Name, wording.Phrases(wording.When(s.Revision > s.Erased+1, fmt.Sprint("now revision ", s.Revision, ", in place of the last of that name")),
			wording.Labelled("in", s.Collection), particulars(s)), v.Path("knowledge", "sources", s.ID)})
	case d.Verdict == api.Hold:
		b.held.add(outcome{file.Name, "it waits for an approval", v.Path("inbox", d.Request)})
	default:
		unmet := wording.Joined(d.Causes(), func(line api.Line) string { return line.Says })
		b.refused.add(outcome{file.Name, "policy denied it, as this is not met: " + unmet, v.Path("audit", fmt.Sprint(d.Index))})
	}
	return nil
}
