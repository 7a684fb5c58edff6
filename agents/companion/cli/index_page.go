package cli

import (
	"fmt"
	"path"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/codeindex"
)

// An indexPage is an answer of the code index, as rows for a person.
type indexPage struct {
	rows [][]string
	// several says that a place needs its repository's name.
	several bool
}

func pageOf(b codeindex.Basis) *indexPage { return &indexPage{several: len(b.Revisions) > 1} }

func (p *indexPage) line(format string, args ...any) {
	p.rows = append(p.rows, []string{fmt.Sprintf(format, args...)})
}

func (p *indexPage) item(cells ...string) {
	p.rows = append(p.rows, append([]string{""}, slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })...))
}

func (p *indexPage) place(at codeindex.Place) string {
	if p.several {
		at.File = path.Join(at.Repository, at.File)
	}
	if at.Line == 0 {
		return at.File
	}
	return at.File + ":" + strconv.Itoa(at.Line)
}

func (p *indexPage) symbol(s codeindex.Symbol) { p.item(s.Name, s.Kind, p.place(s.Place)) }

func (p *indexPage) edge(e codeindex.Edge) {
	if e.Via != "" {
		e.Kind += " through " + e.Via
	}
	p.item(e.Name, p.place(e.Place), string(e.Precision), e.Kind)
}

func (p *indexPage) finding(f codeindex.Finding) {
	p.item(f.Name, p.place(f.Place), string(f.Precision), f.Why)
}

// pageList adds a list under a title, unless it is empty.
func pageList[T any](p *indexPage, title string, list *codeindex.List[T], add func(T)) {
	if list == nil || list.Total() == 0 {
		return
	}
	p.line("%s:", title)
	for _, item := range list.Items {
		add(item)
	}
	p.more(list.Omitted)
}

func (p *indexPage) more(omitted int) {
	if omitted > 0 {
		p.line("  and %d more; narrow the question, or raise --limit", omitted)
	}
}

func (p *indexPage) end(b codeindex.Basis) [][]string {
	for _, note := range b.Notes {
		p.line("%s", note)
	}
	return p.rows
}

func limitFlag(cmd *cobra.Command, limit *int, usual int) {
	cmd.Flags().IntVar(limit, "limit", usual, "the most items in each list")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *limit < 1 || *limit > codeindex.MaxLimit {
			return fmt.Errorf("--limit is %d; give one from 1 to %d", *limit, codeindex.MaxLimit)
		}
		return nil
	}
}
