package server

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/fabric-intelligence/fabric/api"
	"github.com/fabric-intelligence/fabric/api/proof"
	"github.com/fabric-intelligence/fabric/attestors/credential"
	"github.com/fabric-intelligence/fabric/attestors/seal"
	"github.com/fabric-intelligence/fabric/plane/internal/store"
	"github.com/fabric-intelligence/fabric/plane/internal/store/postgres"
	"github.com/fabric-intelligence/fabric/plane/internal/store/sqlite"
)

// DefaultSchema holds a plane's tables in PostgreSQL.
const DefaultSchema = "fabric"

// ErrNoPlane means that a home has not been initialised.
var ErrNoPlane = errors.New("has no plane")

// A config is the secret file that makes a home a plane's. Replicas each have a copy.
type config struct {
	// Database is a PostgreSQL URL. Without one, the store is SQLite, beside this file.
	Database string `json:"database,omitzero"`
	Schema   string `json:"schema,omitzero"`
	// LoopbackOnly marks a home that holds everyone's keys.
	LoopbackOnly bool `json:"loopback_only,omitzero"`

	LogKey  [ed25519.SeedSize]byte `json:"log_key"`
	SealKey *seal.Key              `json:"seal_key"`
}

func configFile(home string) string { return filepath.Join(home, "plane", "plane.json") }

// readConfig returns a home's configuration, with the database that a flag names, if any.
func readConfig(home, database string) (*config, error) {
	c := new(config)
	err := credential.ReadSecret(configFile(home), c)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s %w; run `fabric init` or, for a replica, copy the first plane's plane.json to %s", home, ErrNoPlane, configFile(home))
	case err != nil:
		return nil, err
	case c.SealKey == nil:
		return nil, fmt.Errorf("%s has lost its keys; restore it from a backup", configFile(home))
	case database == "":
		return c, nil
	}
	url, err := postgresURL(database)
	if err == nil && (url == "") != (c.Database == "") {
		err = fmt.Errorf("the plane in %s keeps its log in %s, and --database names the other store; leave it out, or use another --home", home, c.storeName())
	}
	c.Database = cmp.Or(url, c.Database)
	return c, err
}

// postgresURL reads --database, and returns nothing for SQLite.
func postgresURL(database string) (string, error) {
	switch {
	case database == "" || database == "sqlite":
		return "", nil
	case strings.HasPrefix(database, "postgres://") || strings.HasPrefix(database, "postgresql://"):
		return database, nil
	default:
		return "", api.Invalidf("--database takes postgres://USER:PASSWORD@HOST/NAME; leave it out for SQLite")
	}
}

func (c *config) storeName() string {
	if c.Database == "" {
		return "SQLite"
	}
	return "PostgreSQL"
}

func (c *config) openStore(ctx context.Context, home string) (store.Store, error) {
	if c.Database == "" {
		return sqlite.Open(ctx, filepath.Join(filepath.Dir(configFile(home)), "log.db"))
	}
	return postgres.Open(ctx, c.Database, cmp.Or(c.Schema, DefaultSchema))
}

// signer returns a workspace's signer. Its origin is unique to this plane's log key.
func (c *config) signer(workspace string) (*proof.Signer, error) {
	key := ed25519.NewKeyFromSeed(c.LogKey[:])
	return proof.NewSigner(fmt.Sprintf("fabric/%.16s/%s", api.DigestOf(key[ed25519.SeedSize:]).Hex(), workspace), key)
}
