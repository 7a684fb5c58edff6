package cli

import (
	"encoding/csv"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

// A bound is a flag for one end of a period. As the later end, a date includes its day.
type bound struct {
	time  *api.Time
	later bool
}

func (bound) String() string { return "" }
func (bound) Type() string   { return "TIME" }

func (b bound) Set(text string) error {
	t, wholeDay, err := user.ParseMoment(text, time.Now())
	if *b.time = t; wholeDay && b.later {
		*b.time = t.Add(day)
	}
	return err
}

func periodFlags(cmd *cobra.Command, since, until *api.Time) {
	cmd.Flags().Var(bound{since, false}, "since", "from this date, RFC 3339 time, or time ago such as 24h or 7d; UTC unless it says otherwise")
	cmd.Flags().Var(bound{until, true}, "until", "before this time, or up to the end of this date")
}

// A sheet writes CSV in which no cell is a formula.
type sheet struct{ out *csv.Writer }

func newSheet(w io.Writer) sheet { return sheet{csv.NewWriter(w)} }

func (s sheet) row(texts ...string) {
	cells := make([]string, len(texts))
	for i, text := range texts {
		cells[i] = api.Cell(text)
	}
	_ = s.out.Write(cells) // flush reports it
}

func (s sheet) flush() error {
	s.out.Flush()
	return s.out.Error()
}

func (a *app) oneFormat(asCSV bool) error {
	if asCSV && a.json {
		return api.Invalidf("give --csv or --json, not both")
	}
	return nil
}
