package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/agents/worker/job"
	"github.com/fabric-intelligence/fabric/agents/worker/setups"
)

// maxSecretBytes is well above a key file.
const maxSecretBytes = 64 << 10

func (a *app) provider() *cobra.Command {
	add := &cobra.Command{Use: "add", Short: "Set a provider up on this workstation, or change its settings"}
	add.AddCommand(
		a.addMCP(),
		a.addBlender(),
		a.addDesktop(),
		a.addGIMP(),
		a.addGit(),
		a.addJira(),
		a.addSheets(),
		a.addPerforce(),
		a.addPhotoshop(),
		a.addQuarantine(),
		a.addUnityEditor(),
	)
	remove := &cobra.Command{
		Use:   "remove NAME",
		Short: "Delete a provider's settings and secrets",
		Args:  cobra.ExactArgs(1),
		RunE: a.InHome(func(_ context.Context, home string, args []string) error {
			if err := setups.Home(home).Remove(args[0]); err != nil {
				return err
			}
			return a.Say(map[string]string{"provider": args[0]}, "Removed "+args[0]+".")
		}),
	}
	cmd := &cobra.Command{Use: "provider", Short: "Set up the tools that this workstation lets Fabric use"}
	cmd.AddCommand(add, remove)
	return cmd
}

// setUp saves a provider's settings, waits until a running agent offers it, and says whether it can work and what comes next.
func (a *app) setUp(ctx context.Context, home string, family provider.Family, name string, settings any, next string) error {
	build, err := save(ctx, setups.Home(home), family, name, settings)
	if err != nil {
		return err
	}
	if err := worker.AwaitProvider(ctx, home, a.options(), name); err != nil {
		return fmt.Errorf("%s is set up, but %w", name, err)
	}
	file := setups.Home(home).File(name)
	return a.Say(map[string]string{"provider": name, "build": build, "settings": file}, fmt.Sprintf("Set up %s (%s) in %s.", name, build, file), next)
}

// save replaces a provider's settings, and returns its build.
func save(ctx context.Context, home setups.Home, family provider.Family, name string, settings any) (build string, err error) {
	shelf := setups.Shelf{Home: home, Families: []provider.Family{family}}
	defer shelf.Close()
	if err := home.Save(family, name, settings); err != nil {
		return "", err
	}
	all, err := shelf.Providers()
	for _, p := range all {
		if p.Name() == name {
			build, err = job.Health(ctx, p)
		}
	}
	if err != nil {
		return "", fmt.Errorf("%s is saved, but cannot work now: %w", home.File(name), err)
	}
	return build, nil
}

// saved reads a provider's settings, if it has any, for a command to amend.
func saved(home, name string, settings any) error {
	setup, err := setups.Home(home).Read(name)
	if err == nil {
		err = setup.Decode(settings)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w; correct it, or run `fabric-agent provider remove %s`", setups.Home(home).File(name), err, name)
	}
	return nil
}

// readSecret takes one from standard input, where no list of processes or shell history shows it.
func readSecret(label string) ([]byte, error) {
	secret, err := io.ReadAll(io.LimitReader(os.Stdin, maxSecretBytes+1))
	if err == nil && (len(bytes.TrimSpace(secret)) == 0 || len(secret) > maxSecretBytes) {
		return nil, fmt.Errorf("give the %s on standard input, in at most %d KiB", label, maxSecretBytes>>10)
	}
	return secret, err
}

// keepSecret saves the one on standard input.
func keepSecret(home, name, label string) (provider.Secret, error) {
	secret, err := readSecret(label)
	if err != nil {
		return provider.Secret{}, err
	}
	return setups.Home(home).Keep(name, label, secret)
}
