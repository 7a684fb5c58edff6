package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/engine/replay"
	"github.com/fabric-intelligence/fabric/plane/internal/user"
)

func (a *app) auditTrust() *cobra.Command {
	var keys []string
	var fromPolicy bool
	var quorum int
	var cmd *cobra.Command
	cmd = a.asUser("trust", "Print the trust file: the log's name and key, as pinned when you joined", func(ctx context.Context, u *user.User, _ []string) error {
		trust := proof.TrustFile{Trust: u.Identity.Trust, Witnesses: keys}
		if fromPolicy {
			s, err := u.Status(ctx)
			if err != nil {
				return err
			}
			if len(s.Witnesses) == 0 {
				return api.Invalidf("the policy lists no witness; add them to `witnesses` in its data.yaml")
			}
			for _, w := range s.Witnesses {
				trust.Witnesses = append(trust.Witnesses, w.Key)
			}
			a.note("The witnesses' keys are the plane's word. Compare each with the one that its own operator gives you.")
		}
		if cmd.Flags().Changed("quorum") {
			trust.Quorum = &quorum
		}
		if _, _, err := trust.Demand(); err != nil {
			return api.Invalidf("%v", err)
		}
		a.json = true
		return a.emit(trust)
	})
	cmd.Flags().StringArrayVar(&keys, "witness", nil, "demand the cosignature of the witness with this verifier `KEY`; may be repeated")
	cmd.Flags().BoolVar(&fromPolicy, "policy-witnesses", false, "demand those of the witnesses that the policy lists")
	cmd.Flags().IntVar(&quorum, "quorum", 0, "how many of the witnesses must have cosigned (default: all)")
	return cmd
}

func (a *app) auditCheckpoint() *cobra.Command {
	return a.asUser("checkpoint", "Print the log's latest checkpoint, to keep for verify --since", func(ctx context.Context, u *user.User, _ []string) error {
		w, err := u.Checkpoint(ctx)
		if err != nil {
			return err
		}
		tree, _, err := proof.OpenWitnessed(w, proof.TrustFile{Trust: u.Identity.Trust})
		if err != nil {
			a.complain(err)
			return exitUnverified
		}
		if !a.json {
			for line := range strings.Lines(w.Checkpoint) {
				if _, err := io.WriteString(a.stdout, api.Printable(strings.TrimSuffix(line, "\n"))+"\n"); err != nil {
					return err
				}
			}
		}
		return a.emit(struct {
			Origin  string `json:"origin"`
			Entries int64  `json:"entries"`
			Root    string `json:"root"`
			api.Witnessed
		}{u.Identity.Origin, tree.N, tree.Hash.String(), w})
	})
}

// readTrust reads the file that --trust names.
func readTrust(name string) (proof.TrustFile, error) {
	data, err := readFile(name)
	if err != nil {
		return proof.TrustFile{}, fmt.Errorf("--trust: %w", err)
	}
	trust, err := proof.ParseTrustFile(data)
	if err != nil {
		return trust, api.Invalidf("%s is not a trust file: %v; make one with `fabric audit trust`", name, err)
	}
	return trust, nil
}

// readSince reads the checkpoint in a file, however it was saved, or that of an export.
func readSince(name string, trust api.Trust) ([]byte, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		name = filepath.Join(name, api.ExportCheckpoint)
	}
	data, err := readFile(name)
	if err != nil {
		return nil, fmt.Errorf("--since takes a checkpoint's file or an earlier export: %w", err)
	}
	if data, err = api.Text(data); err == nil {
		var printed struct {
			Checkpoint string `json:"checkpoint"`
		}
		if json.Unmarshal(data, &printed) == nil {
			data = []byte(printed.Checkpoint)
		}
		data = append(bytes.TrimSpace(data), '\n')
		_, err = proof.Open(data, trust)
	}
	if err != nil {
		return nil, api.Invalidf("--since: %s is not a checkpoint of %s (%v); save one with `fabric audit checkpoint`", name, trust.Origin, err)
	}
	return data, nil
}

// sayCorroborated says what shows that a verified export is the history that others saw.
func (a *app) sayCorroborated(c replay.Corroboration) {
	for _, w := range c.Witnesses {
		a.say("The witness %s cosigned this history at %s.", w.Witness, minute(w.Time))
	}
	if c.Since > 0 {
		a.say("It has only grown since the checkpoint of %d entries.", c.Since)
	}
	if c.Receipts > 0 {
		a.say("Agents saw this history, by the checkpoints in %s.", count(int(c.Receipts), "receipt"))
	}
}

// witnessText says how a witness last answered.
func witnessText(w api.WitnessStatus) string {
	cosigned := when(w.Entries > 0, fmt.Sprintf("cosigned %d entries at %s", w.Entries, minute(w.Time)))
	switch w.State {
	case api.WitnessCosigned:
		return w.Name + " " + cosigned
	case api.WitnessUnasked:
		return w.Name + " has not answered yet"
	case api.WitnessForked:
		return fmt.Sprintf("%s has seen ANOTHER HISTORY: %s", w.Name, w.Cause)
	case api.WitnessSilent:
		return fmt.Sprintf("%s is silent at %s: %s%s", w.Name, w.URL, w.Cause, when(cosigned != "", "; it last "+cosigned))
	default:
		return fmt.Sprintf("%s refuses at %s: %s%s", w.Name, w.URL, w.Cause, when(cosigned != "", "; it last "+cosigned))
	}
}

func forkText(decision int64) string {
	return fmt.Sprintf("an agent has seen ANOTHER HISTORY, by its receipt in decision %d; tell an auditor", decision)
}

// witnessRows are the lines of status on who else has seen the log.
func witnessRows(s api.Status) (rows [][]string) {
	for _, w := range s.Witnesses {
		rows = append(rows, []string{"witness", witnessText(w)})
	}
	if s.ForkedReceipt > 0 {
		rows = append(rows, []string{"fork", forkText(s.ForkedReceipt)})
	}
	return rows
}

func (f *findings) witnesses(s api.Status) {
	for _, w := range s.Witnesses {
		if w.State == api.WitnessCosigned {
			f.ok("witness", "%s", witnessText(w))
		} else {
			f.warn("witness", "%s", witnessText(w))
		}
	}
	if s.ForkedReceipt > 0 {
		f.warn("log", "%s", forkText(s.ForkedReceipt))
	}
}
