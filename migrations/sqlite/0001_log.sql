-- +goose Up

-- Tables of wide rows keep their rowid, so that rows are appended in the order they
-- arrive and only a narrow index is written at random.

CREATE TABLE heads (
    workspace  TEXT    PRIMARY KEY,
    size       INTEGER NOT NULL,
    checkpoint BLOB    NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE entries (
    workspace TEXT    NOT NULL,
    position  INTEGER NOT NULL,
    -- The tree hashes that this entry completes, 32 bytes for each level from 0 up.
    -- They precede the leaf so that a proof reads no overflow page.
    hashes    BLOB    NOT NULL,
    leaf      BLOB    NOT NULL,
    PRIMARY KEY (workspace, position)
) STRICT;

CREATE TABLE records (
    workspace TEXT    NOT NULL,
    kind      TEXT    NOT NULL,
    id        TEXT    NOT NULL,
    version   INTEGER NOT NULL CHECK (version > 0),
    state     TEXT    NOT NULL,
    value     BLOB    NOT NULL,
    PRIMARY KEY (workspace, kind, id)
) STRICT;

CREATE INDEX records_by_state ON records (workspace, kind, state, id) WHERE state <> '';

CREATE TABLE blobs (
    workspace TEXT NOT NULL,
    digest    BLOB NOT NULL,
    data      BLOB NOT NULL,
    PRIMARY KEY (workspace, digest)
) STRICT;

CREATE TABLE idempotency (
    workspace TEXT    NOT NULL,
    key       BLOB    NOT NULL,
    position  INTEGER NOT NULL,
    asked     BLOB    NOT NULL CHECK (length(asked) = 16),
    PRIMARY KEY (workspace, key)
) STRICT, WITHOUT ROWID;

-- Times are milliseconds since 1970.
CREATE TABLE sightings (
    workspace TEXT    NOT NULL,
    agent     TEXT    NOT NULL,
    seen      INTEGER NOT NULL,
    until     INTEGER NOT NULL,
    skew      INTEGER NOT NULL,
    PRIMARY KEY (workspace, agent)
) STRICT, WITHOUT ROWID;
