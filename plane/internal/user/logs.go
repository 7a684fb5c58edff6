package user

import (
	"archive/tar"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// An identity's file has its workspace's name until the same name joins a later log from this home.
// It then takes that of its own log.

// locate returns the file of an identity in a workspace, or in one log of it.
func (h Home) locate(name, workspace string) string {
	base, n := api.SplitLog(workspace)
	if n != 0 {
		if c, err := credential.Load(h.file(name, base)); err == nil && c.Log() == n {
			return h.file(name, base)
		}
	}
	return h.file(name, workspace)
}

// setAside makes room for an identity in a later log.
func (h Home) setAside(c *credential.Credential) error {
	return os.Rename(h.file(c.Name, c.Workspace), h.file(c.Name, api.LogName(c.Workspace, c.Log())))
}

// Invitations returns an invitation for each founder of the log that is to follow a workspace's nth.
// The home keeps them, so they are the same however often this is asked.
func (u *User) Invitations(workspace string, n int, names []string) (founders []api.Founder, invitations []string, err error) {
	plane := api.DigestOf([]byte(u.Identity.LogKey)).Short()
	file, kept := filepath.Join(string(u.home), "invitations", plane, api.LogName(workspace, n+1)+".json"), map[string]string{}
	if err := credential.ReadSecret(file, &kept); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	for _, name := range names {
		kept[name] = cmp.Or(kept[name], credential.NewInvitation(u.Plane(), workspace).String())
		invitation, err := credential.ParseInvitation(kept[name])
		key, keyErr := invitation.Key()
		if err := cmp.Or(err, keyErr); err != nil {
			return nil, nil, err
		}
		founders, invitations = append(founders, api.Founder{Name: name, Key: key.Public().PEM()}), append(invitations, kept[name])
	}
	return founders, invitations, credential.WriteSecret(file, kept)
}

// LogInfo returns what any log on the user's plane tells anyone.
func (u *User) LogInfo(ctx context.Context, log string) (api.Info, error) {
	return (&api.Client{Server: u.Server, Workspace: log, HTTP: u.HTTP}).Info(ctx)
}

// ExportClosed saves a closed log, with its manifest, in a new folder. Unless the user's own log is
// closed, index is that of the audit.export decision which allowed it.
func (u *User) ExportClosed(ctx context.Context, dir string, log int, index int64) (manifest api.Digest, err error) {
	err = NewFolder(dir, func(root *os.Root) error {
		archive, err := u.Client.ExportClosed(ctx, log, index)
		if err != nil {
			return err
		}
		defer archive.Close()
		if err := unpack(tar.NewReader(archive), root); err != nil {
			return err
		}
		m, err := api.ManifestOf(ctx, root.FS())
		if err != nil {
			return err
		}
		file, err := root.OpenFile(api.ExportManifest, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
		if err != nil {
			return err
		}
		manifest, err = m.Print(file)
		return errors.Join(err, file.Close())
	})
	return manifest, err
}
