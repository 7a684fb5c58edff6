package vault

import (
	"context"
	"errors"
	"fmt"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/record"
	"github.com/fabric-intelligence/fabric/attestors/credential"
)

// Sweep shreds the vaults that have expired, and those whose recording the plane says is discarded or deleted.
// It finishes the shreddings that were cut short, and returns as [Store.Shred] does. Expiry needs no plane.
// With no vault, a sweep is one look at a folder.
func (s Store) Sweep(ctx context.Context, self *credential.Credential) ([]Receipt, error) {
	names, err := s.names()
	if len(names) == 0 {
		return nil, err
	}
	errs := []error{err}
	for _, name := range names {
		if v, err := s.Vault(name); err == nil {
			cause, err := v.due(ctx, self.Client())
			if cause != "" {
				err = v.condemn(cause)
			}
			errs = append(errs, err)
		}
	}
	receipts, err := s.settle(ctx, self, "")
	return receipts, errors.Join(append(errs, err)...)
}

// due returns why the vault must go, or nothing.
func (v *Vault) due(ctx context.Context, plane *api.Client) (Cause, error) {
	switch err := v.with(func(key) error { return nil }); {
	case errors.Is(err, ErrExpired), errors.Is(err, ErrNoKey): // the expiry is lost with the key
		return Expired, nil
	case errors.Is(err, ErrNone):
		return "", nil
	case err != nil:
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, askWait)
	defer cancel()
	var r record.Recording
	if err := plane.RecordingState(ctx, v.recording, &r); err != nil {
		return "", about(v.recording, fmt.Errorf("they stay until they expire, unless the plane can say that the recording is gone: %w", err))
	}
	if r.State == record.Discarded || r.State == record.Deleted {
		return Cause(r.State), nil
	}
	return "", nil
}
