package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/agents/recorder/vault"
	"github.com/fabric-intelligence/fabric/agents/worker"
	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/program"
)

func (a *app) recordPictures() *cobra.Command {
	var shred bool
	cmd := &cobra.Command{
		Use:     "pictures RECORDING DIR | RECORDING --delete",
		Short:   "Write a recording's redacted frames as PNGs, or shred them",
		Example: "  fabric-agent record pictures r01k ./frames\n  fabric-agent record pictures r01k --delete",
		Args: func(_ *cobra.Command, args []string) error {
			if shred && len(args) != 1 || !shred && len(args) != 2 {
				return errors.New("give a recording, and then either a folder or --delete")
			}
			return nil
		},
		RunE: a.InHome(func(ctx context.Context, home string, args []string) error {
			station, err := worker.OpenStation(home, a.Server())
			if err != nil {
				return err
			}
			store := vault.In(station.Home(), time.Now)
			recording, err := store.Resolve(args[0])
			if err != nil {
				return err
			}
			if shred {
				return a.shredPictures(ctx, store, station.Self(), recording)
			}
			// The agent may not have run since the recording was deleted. With no plane, the frames can still be seen.
			receipts, _ := store.Sweep(ctx, station.Self())
			for _, r := range receipts {
				if r.Recording == recording {
					return fmt.Errorf("the pictures of %s have been shredded (%s); the receipt is %s", recording, r.Cause, r.Digest)
				}
			}
			return a.writePictures(store, recording, args[1])
		}),
	}
	cmd.Flags().BoolVar(&shred, "delete", false, "destroy the frames and their key now, and log a receipt")
	return cmd
}

func (a *app) shredPictures(ctx context.Context, store vault.Store, self *credential.Credential, recording string) error {
	receipts, err := store.Shred(ctx, self, recording, vault.Asked)
	var rows [][]string
	for _, r := range receipts {
		decision := "none yet"
		if d := r.Decision; d != nil {
			decision = fmt.Sprintf("%d, %s", d.Index, d.Verdict)
			if refusal := program.Refusal(*d); refusal != nil {
				err = fmt.Errorf("the pictures are shredded and the receipt is kept, but %w", refusal)
			}
		}
		rows = append(rows,
			[]string{"shredded", fmt.Sprintf("%d frames of %s, and their key", r.Frames, r.Recording)},
			[]string{"receipt", string(r.Digest)}, []string{"decision", decision})
	}
	return cmp.Or(a.Print(map[string]any{"receipts": receipts}, rows...), err)
}

// writePictures writes all the frames that open, also if some do not.
func (a *app) writePictures(store vault.Store, recording, dir string) error {
	v, err := store.Vault(recording)
	if err != nil {
		return err
	}
	ids, expires, err := v.Frames()
	if err != nil {
		return err
	}
	var written []string
	var damaged []error
	for _, id := range ids {
		frame, err := v.Frame(id)
		if errors.Is(err, vault.ErrDamaged) {
			damaged = append(damaged, err)
			continue
		}
		if err == nil {
			err = credential.WriteFile(filepath.Join(dir, id+".png"), frame)
		}
		if err != nil {
			return err
		}
		written = append(written, id)
	}
	err = a.Say(map[string]any{"recording": recording, "folder": dir, "frames": written, "expires": api.At(expires)},
		fmt.Sprintf("Wrote %d frames to %s, each named by its id in the steps.", len(written), dir),
		fmt.Sprintf("The vault expires at %s. These copies are not encrypted and do not expire: delete them when you have looked.", api.At(expires)))
	if damaged != nil {
		return program.Exit(program.ExitUnverified, errors.Join(damaged...))
	}
	return err
}
