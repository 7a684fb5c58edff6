package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/recorder"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
)

func (a *app) record() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "record",
		Short: "Record a demonstration on this workstation, with a person's consent",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.recordStart(),
		a.recordDoes("stop", "End the recording, and send the rest of it", (*recorder.Recorder).Stop),
		a.recordDoes("cancel", "End the recording, and discard it here and on the plane", (*recorder.Recorder).Cancel),
		a.recordDoes("status", "Show the latest recording", func(r *recorder.Recorder, _ context.Context) (recorder.Status, error) { return r.Status() }),
		a.recordInstall(), a.recordPictures(), a.recordRelay())
	return cmd
}

func (a *app) recorder(home string) (*recorder.Recorder, error) {
	station, err := worker.OpenStation(home, a.Server())
	return &recorder.Recorder{Station: station, Options: a.options(), Note: func(text string) { fmt.Fprintln(os.Stderr, api.Printable(text)) }}, err
}

func (a *app) recordDoes(use, short string, do func(*recorder.Recorder, context.Context) (recorder.Status, error)) *cobra.Command {
	return &cobra.Command{
		Use:   use,
		Short: short,
		Args:  cobra.NoArgs,
		RunE: a.InHome(func(ctx context.Context, home string, _ []string) error {
			r, err := a.recorder(home)
			if err != nil {
				return err
			}
			return a.sayRecording(do(r, ctx))
		}),
	}
}

// sayRecording prints a status, if there is one, and passes on the error that came with it.
func (a *app) sayRecording(s recorder.Status, err error) error {
	if s.State == "" || err != nil && !a.JSON && s.State != recorder.Stopped {
		return err
	}
	lines := describeRecording(s)
	if s.Cause != "" && err == nil {
		lines = append(lines, "It ended because "+s.Cause+".")
	}
	return cmp.Or(err, a.Say(s, lines...))
}

func describeRecording(s recorder.Status) []string {
	const choice = "Send it with `fabric-agent record stop`, or drop it with `fabric-agent record cancel`."
	switch s.State {
	case recorder.Recording:
		return []string{
			fmt.Sprintf("Recording %s for %s%s, as %s: %s", strings.Join(s.Applications, ", "), s.Ticket, either(s.Pictures, ", with pictures", ""), s.Person, s.Recording),
			"End it with Stop on the indicator, or with `fabric-agent record stop`.",
		}
	case recorder.Interrupted:
		return []string{fmt.Sprintf("Not recording. The recorder of %s, for %s, ended without a stop.", s.Recording, s.Ticket), choice + " The same `record start` goes on with it."}
	case recorder.Sending:
		return []string{fmt.Sprintf("Not recording. The plane lacks %d observations of %s, for %s.", s.Unsent, s.Recording, s.Ticket), choice}
	case recorder.Discarding:
		return []string{fmt.Sprintf("Not recording. %s is discarded here; `fabric-agent record cancel` tells the plane.", s.Recording)}
	case recorder.Stopped:
		return []string{
			fmt.Sprintf("Not recording. %s, for %s, is stopped and kept, with %d observations.", s.Recording, s.Ticket, s.Observations),
			fmt.Sprintf("See it with `fabric recording show %s`, or erase it with `fabric recording delete %[1]s`.", s.Recording),
		}
	case recorder.Discarded, recorder.Deleted:
		return []string{fmt.Sprintf("Not recording. %s is %s.", s.Recording, s.State)}
	default:
		return []string{"Not recording."}
	}
}
