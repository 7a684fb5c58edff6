package replay

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fabric-intelligence/fabric/api"
)

// noEntry is the index of a problem that belongs to none.
const noEntry = -1

// errConsequent stops the replay of an entry that rests on something already found wrong.
var errConsequent = errors.New("it follows from another problem")

// A fault is an error in the export. Any other error is the verifier's own.
type fault struct {
	cause string
	// topic, if set, is shared by the faults of one origin. Only the first is reported.
	topic string
	// missing is set for a file that is not there.
	missing bool
}

func (f *fault) Error() string { return f.cause }

// faultIn returns a fault of a file, to be reported once however many entries meet it.
func faultIn(file, format string, args ...any) *fault {
	cause := file + ": " + fmt.Sprintf(format, args...)
	return &fault{cause: cause, topic: cause}
}

// faultf returns a fault of one entry.
func faultf(format string, args ...any) *fault {
	return &fault{cause: api.ExportEntries + ": " + fmt.Sprintf(format, args...)}
}

func (f *fault) about(topic ...any) *fault {
	f.topic = fmt.Sprintln(topic...)
	return f
}

func (f *fault) at(index int64) Problem { return Problem{index, printable(f.cause)} }

// printable makes text that quotes the export fit for a terminal.
func printable(text string) string { return api.Printable(fmt.Sprintf("%.*s", maxCauseRunes, text)) }

// findings keeps the first problems, and counts the rest.
type findings struct {
	listed []Problem
	topics []string
	more   int64
}

func (fs *findings) add(index int64, f *fault) {
	switch {
	case f.topic != "" && slices.Contains(fs.topics, f.topic):
	case len(fs.listed) == maxProblems:
		fs.more++
	default:
		fs.listed, fs.topics = append(fs.listed, f.at(index)), append(fs.topics, f.topic)
	}
}

// lead puts problems before all others. The list is not nil afterwards.
func (fs *findings) lead(problems []Problem) {
	all := append(append([]Problem{}, problems...), fs.listed...)
	fs.listed = all[:min(len(all), maxProblems)]
	fs.more += int64(len(all) - len(fs.listed))
}
