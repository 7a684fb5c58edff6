package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/attestors/program"
	"github.com/fabric-intelligence/fabric/attestors/witness"
)

// maxTrustBytes has room for the most witnesses, with post-quantum keys.
const maxTrustBytes = 64 << 10

func witnessFolder(home string) string { return filepath.Join(home, "witness") }

func (a *app) witness() *cobra.Command {
	var name, listen string
	var files []string
	cmd := &cobra.Command{
		Use:     "witness --trust FILE ...",
		Short:   "Cosign the checkpoints of logs, as long as each only grows",
		Example: "  fabric-attestor witness --name witness.example.com --trust default.json --trust system.json",
		Args:    cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error {
			if len(files) == 0 {
				return errors.New("--trust is required: the file from `fabric audit trust`, once for each log")
			}
			return nil
		},
		RunE: a.InHome(func(ctx context.Context, home string, _ []string) error {
			return a.serveWitness(ctx, witnessFolder(home), name, listen, files)
		}),
	}
	cmd.Flags().StringArrayVar(&files, "trust", nil, "the `FILE` from fabric audit trust, once for each log")
	cmd.Flags().StringVar(&listen, "listen", "127.0.0.1:7471", "the `ADDRESS` to serve on")
	key := &cobra.Command{
		Use:   "key",
		Short: "Print the witness's verifier key, making the key if there is none",
		Args:  cobra.NoArgs,
		RunE: a.InHome(func(_ context.Context, home string, _ []string) error {
			key, err := witness.Key(witnessFolder(home), name)
			if err != nil {
				return err
			}
			return a.Say(map[string]string{"key": key}, key)
		}),
	}
	for _, c := range []*cobra.Command{cmd, key} {
		c.Flags().StringVar(&name, "name", "", "the `NAME` in a new key (default: a random one)")
	}
	cmd.AddCommand(key, &cobra.Command{
		Use:   "status",
		Short: "Show what the witness has cosigned, and exit 5 if it has met a fork",
		Args:  cobra.NoArgs,
		RunE:  a.InHome(a.witnessStatus),
	})
	return cmd
}

func (a *app) serveWitness(ctx context.Context, dir, name, listen string, files []string) error {
	var logs []api.Trust
	var origins []string
	for _, file := range files {
		trust, err := readTrust(file)
		if err != nil {
			return program.Exit(program.ExitUsage, fmt.Errorf("--trust: %w; make the file with `fabric audit trust`", err))
		}
		logs, origins = append(logs, trust.Trust), append(origins, trust.Origin)
	}
	w, err := witness.Open(dir, name, logs, slog.New(slog.NewTextHandler(os.Stderr, nil)))
	if err != nil {
		return err
	}
	defer w.Close()
	socket, err := net.Listen("tcp", listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer socket.Close()
	url := "http://" + socket.Addr().String()
	err = a.Say(map[string]any{"url": url, "key": w.Key, "logs": origins},
		fmt.Sprintf("Witnessing %s at %s. Its key, for the policy and for auditors' trust files:", strings.Join(origins, ", "), url), w.Key)
	if err != nil {
		return err
	}
	return w.Serve(ctx, socket)
}

func readTrust(name string) (trust proof.TrustFile, err error) {
	file, err := os.Open(name)
	if err != nil {
		return trust, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxTrustBytes+1))
	if err != nil {
		return trust, err
	}
	if len(data) > maxTrustBytes {
		return trust, fmt.Errorf("%s is over the limit of %d KiB", name, maxTrustBytes>>10)
	}
	if trust, err = proof.ParseTrustFile(data); err != nil {
		return trust, fmt.Errorf("%s: %w", name, err)
	}
	return trust, nil
}

func (a *app) witnessStatus(_ context.Context, home string, _ []string) error {
	logs, err := witness.Recall(witnessFolder(home))
	if err != nil {
		return err
	}
	var lines []string
	var forked error
	for _, log := range logs {
		lines = append(lines, fmt.Sprintf("%s: cosigned %d entries, in %s", log.Origin, log.Entries, log.Checkpoint))
		if log.Fork != nil {
			lines = append(lines, "  FORK: it signed both "+strings.Join(log.Fork, " and "))
			forked = program.Exit(program.ExitUnverified, fmt.Errorf("%s has signed two histories; give its auditors the two checkpoints", log.Origin))
		}
		if log.Unproved != "" {
			lines = append(lines, "  refused, with a proof that failed: "+log.Unproved)
		}
	}
	if logs == nil {
		lines = []string{"Nothing has been cosigned yet."}
	}
	return cmp.Or(a.Say(map[string]any{"ok": forked == nil, "logs": logs}, lines...), forked)
}
