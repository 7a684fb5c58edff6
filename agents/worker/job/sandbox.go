package job

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/fabric-intelligence/fabric/agents/provider"
	"github.com/fabric-intelligence/fabric/agents/worker/roots"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/sandbox/handshake"
)

// watchedSmoke runs a smoke in the folder that an attestor made, and lets it look.
func watchedSmoke(ctx context.Context, j Job, p provider.Provider) Result {
	folder, err := j.attestorsFolder()
	if err != nil {
		return Result{Outcome: record.OutcomeSkipped, Err: err}
	}
	defer folder.Close()
	defer empty(folder)
	r, wrote := smokeIn(ctx, folder, j, p)
	if r.Err != nil {
		return r
	}
	// The smoke has passed whether or not anyone looks. Only an attestation is lost.
	if r.Smoked = wrote; handshake.Done.Give(folder) == nil {
		ctx, cancel := context.WithTimeout(ctx, handshake.Patience)
		defer cancel()
		handshake.Seen.Await(ctx, folder)
	}
	return r
}

// attestorsFolder opens an empty folder, since all that is in it afterwards is removed.
func (j Job) attestorsFolder() (*os.Root, error) {
	if j.Sandbox == "" {
		return nil, errors.New("this agent has no sandbox, or cannot reach it; name the attestor's folder as sandbox in its agent.yaml")
	}
	folder, err := roots.Enter(j.Sandbox, j.Folder)
	if err != nil {
		return nil, fmt.Errorf("the agent's sandbox has no folder %s that it can open; give the agent and the attestor the same sandbox", j.Folder)
	}
	if entries, err := fs.ReadDir(folder.FS(), "."); err != nil || len(entries) > 0 {
		folder.Close()
		return nil, fmt.Errorf("the folder %s in the sandbox is not empty; run `fabric-attestor attest` again", j.Folder)
	}
	return folder, nil
}

// empty drops its errors: the attestor reports what is left.
func empty(folder *os.Root) {
	entries, _ := fs.ReadDir(folder.FS(), ".")
	for _, entry := range entries {
		_ = folder.RemoveAll(entry.Name())
	}
}
