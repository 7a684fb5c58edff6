package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/recorder"
	"github.com/fabric-intelligence/fabric/agents/recorder/consent"
	"github.com/fabric-intelligence/fabric/agents/recorder/mailbox"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

func (a *app) recordStart() *cobra.Command {
	var (
		req      recorder.Request
		search   consent.Search
		accepted []string
		pictures bool
	)
	cmd := &cobra.Command{
		Use:     "start --ticket TICKET --app NAME ...",
		Short:   "Ask for consent, and record until stopped",
		Long:    "Ask for consent, and record until stopped. It stays in the foreground, and Ctrl-C is a stop.\nWithout consent to each disclosure it records nothing, and exits 3.",
		Example: "  fabric-agent record start --ticket ART-12 --app blender",
		Args:    cobra.NoArgs,
		RunE: a.InHome(func(ctx context.Context, home string, _ []string) (err error) {
			if err := checkRecording(&req); err != nil {
				return program.Exit(program.ExitUsage, err)
			}
			r, unenrolled := a.recorder(home)
			fmt.Fprintf(os.Stderr, "To record %s for %s, Fabric needs your consent.\n\n", strings.Join(req.Applications, ", "), api.Printable(req.Ticket))
			q := consent.Question{Needed: consent.ForRecording(pictures), Accepted: accepted, Answers: consent.Terminal(), Out: os.Stderr}
			req.Consent, err = consent.Obtain(ctx, q, func() (*credential.Credential, error) {
				if unenrolled != nil {
					return nil, unenrolled
				}
				return search.Find(home, r.Station.Self())
			})
			if errors.Is(err, consent.ErrWithheld) {
				return program.Exit(program.ExitDenied, err)
			} else if err != nil {
				return program.Exit(program.ExitUsage, err)
			}
			return a.runRecording(ctx, r, req)
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&req.Ticket, "ticket", "", "the ticket that the work is for")
	flags.StringSliceVar(&req.Applications, "app", nil, "an application to observe, as blender, photoshop, unity or a program's name")
	flags.StringArrayVar(&req.Projects, "project", nil, "a Unity project to observe, besides those at or just below the top of a root")
	flags.BoolVar(&pictures, "pictures", false, "also keep redacted pictures, which needs a second consent")
	flags.StringSliceVar(&accepted, "accept", nil, "the disclosures that you accept without being asked: "+strings.Join(consent.ForRecording(true), ","))
	flags.StringVar(&search.Name, "as", "", "who consents (FABRIC_AS; default: your default identity)")
	flags.StringVar(&search.Identities, "identities", "", "the fabric home that has that identity (default: the agent's home, the folder above it, or your own)")
	_ = errors.Join(cmd.MarkFlagRequired("ticket"), cmd.MarkFlagRequired("app")) // fails only for a flag that does not exist
	return cmd
}

func checkRecording(req *recorder.Request) (err error) {
	if req.Ticket = strings.TrimSpace(req.Ticket); req.Ticket == "" || len(req.Applications) == 0 {
		return errors.New("name a ticket with --ticket, and an application with --app")
	}
	for i, name := range req.Applications {
		req.Applications[i] = strings.ToLower(name)
		if err := api.CheckName(req.Applications[i]); err != nil {
			return fmt.Errorf("--app: %w", err)
		}
	}
	if req.Projects != nil && !slices.Contains(req.Applications, "unity") {
		return errors.New("--project names a Unity project; add --app unity")
	}
	req.Projects, err = unityProjects(req.Projects)
	return err
}

func unityProjects(dirs []string) (projects []string, err error) {
	for _, dir := range dirs {
		if !mailbox.IsProject(dir) {
			return nil, fmt.Errorf("--project: %s is no Unity project; name the folder that has ProjectSettings", dir)
		}
		if dir, err = filepath.Abs(dir); err != nil {
			return nil, err
		}
		projects = append(projects, dir)
	}
	return projects, nil
}

func (a *app) runRecording(ctx context.Context, r *recorder.Recorder, req recorder.Request) error {
	if !signal.Ignored(syscall.SIGHUP) { // closing the terminal is a stop
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stop()
	}
	signal.Ignore(syscall.SIGPIPE) // a reader of the first line alone must not cost the recording its end
	s, err := r.Record(ctx, req, func(s recorder.Status) { _ = a.sayRecording(s, nil) })
	if d, refused := recorder.Refused(err); refused && s.State == "" {
		return cmp.Or(a.Print(d), err)
	}
	if errors.Is(err, recorder.ErrAlready) {
		r.Note("This workstation is already recording for that ticket.")
		err = nil
	}
	return a.sayRecording(s, err)
}
