package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/plugins/unity"
	"github.com/fabric-intelligence/fabric/agents/provider/blender"
	"github.com/fabric-intelligence/fabric/agents/recorder"
	"github.com/fabric-intelligence/fabric/agents/recorder/mailbox"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/observe"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

func (a *app) recordInstall() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Put an application's adapter in place",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("name the application: blender, unity or photoshop")
		},
	}
	cmd.AddCommand(a.installBlenderCapture(), a.installUnityCapture(), a.installPhotoshopCapture())
	return cmd
}

func (a *app) sayInstalled(application, folder string, build api.Digest, note string) error {
	return a.Say(map[string]any{"application": application, "folder": folder, "build": build},
		"Installed in "+folder, "Its build is "+string(build), note,
		fmt.Sprintf("Until an attestor vouches for that build, its steps cannot be verified: fabric-attestor adapter %s %q", application, folder))
}

func (a *app) installBlenderCapture() *cobra.Command {
	var given string
	cmd := &cobra.Command{Use: "blender [--program PATH]", Short: "Install and enable the add-on", Args: cobra.NoArgs}
	cmd.RunE = a.InHome(func(ctx context.Context, home string, _ []string) error {
		var s blender.Settings
		err := saved(home, blender.Name, &s)
		if err == nil && given != "" {
			s.Program, err = filepath.Abs(given)
		}
		if err != nil {
			return err
		}
		folder, build, err := blender.InstallCapture(ctx, s.Program, mailbox.InHome(home, "blender").Path())
		if err != nil {
			return err
		}
		return a.sayInstalled("blender", folder, build, "If Blender is open, start it again.")
	})
	cmd.Flags().StringVar(&given, "program", "", "where Blender is (default: as the provider finds it)")
	return cmd
}

func (a *app) installUnityCapture() *cobra.Command {
	var given string
	cmd := &cobra.Command{Use: "unity [--project DIR]", Short: "Add the package to a project", Args: cobra.NoArgs}
	cmd.RunE = a.InHome(func(_ context.Context, home string, _ []string) error {
		projects, err := unityProjects([]string{given})
		if given == "" {
			projects, err = onlyProject(home)
		}
		if err != nil {
			return program.Exit(program.ExitUsage, err)
		}
		folder, build, err := unity.InstallCapture(projects[0])
		if err != nil {
			return err
		}
		return a.sayInstalled("unity", folder, build, unity.CaptureNotice)
	})
	cmd.Flags().StringVar(&given, "project", "", "the Unity project (default: the only one at or just below the top of a root)")
	return cmd
}

func onlyProject(home string) ([]string, error) {
	var roots []worker.Root
	station, err := worker.OpenStation(home, "")
	if err == nil {
		roots, err = station.Roots()
	}
	projects := recorder.Projects(nil, roots)
	if len(projects) != 1 {
		return nil, errors.Join(fmt.Errorf("the agent's roots have %d Unity projects; name one with --project", len(projects)), err)
	}
	return projects, nil
}

func (a *app) installPhotoshopCapture() *cobra.Command {
	return &cobra.Command{
		Use:   "photoshop",
		Short: "Say how to build the plug-in",
		Args:  cobra.NoArgs,
		RunE: program.Does(func(context.Context, []string) error {
			const build = "go run ./agents/plugins/photoshop/ccx"
			return a.Say(map[string]any{"application": "photoshop", "command": build},
				"Capture is a part of Fabric's plug-in, which only Creative Cloud can install. In Fabric's source, run:",
				"  "+build,
				"Open the fabric.ccx that it writes, and pair it: fabric-agent provider add photoshop"+a.homeFlag(),
				"While you record, `fabric-agent run` must be running, since it relays the plug-in's messages.",
				"Until an attestor vouches for that build, its steps cannot be verified: fabric-attestor adapter photoshop fabric.ccx")
		}),
	}
}

func (a *app) recordRelay() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:     "relay APP [--adapter DIR]",
		Short:   "Sign an adapter's messages, a JSON line each on standard input, into the recording",
		Example: "  my-adapter | fabric-agent record relay nautilus --adapter ./my-adapter",
		Args:    cobra.ExactArgs(1),
		RunE: a.InHome(func(ctx context.Context, home string, args []string) (err error) {
			if err := api.CheckName(args[0]); err != nil {
				return program.Exit(program.ExitUsage, err)
			}
			var build api.Digest
			if dir != "" {
				if build, err = observe.Build(os.DirFS(dir)); err != nil {
					return fmt.Errorf("--adapter %s: %w", dir, err)
				}
			}
			sent, err := mailbox.Relay(ctx, mailbox.InHome(home, args[0]).Path(), build, os.Stdin)
			if err != nil {
				return err
			}
			return a.Say(map[string]int{"sent": sent}, fmt.Sprintf("Messages sent: %d", sent))
		}),
	}
	cmd.Flags().StringVar(&dir, "adapter", "", "the folder of the adapter's own files, whose digest is its build")
	return cmd
}
