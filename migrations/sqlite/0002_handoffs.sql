-- +goose Up

-- These are filled only in the file beside the log. Both files have the one schema, so
-- that one number says what a release can open.

-- One attempt to store a file. Its state goes from partial to whole, and from either to dropped.
CREATE TABLE handoffs (
    workspace TEXT    NOT NULL,
    run       TEXT    NOT NULL,
    upload    TEXT    NOT NULL,
    digest    BLOB    NOT NULL,
    state     TEXT    NOT NULL DEFAULT 'partial' CHECK (state IN ('partial', 'whole', 'dropped')),
    size      INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (workspace, run, upload)
) STRICT, WITHOUT ROWID;

CREATE UNIQUE INDEX handoffs_whole ON handoffs (workspace, run, digest) WHERE state = 'whole';

-- With one writer, no chunk can be added while its upload is dropped, so no foreign key is needed.
CREATE TABLE handoff_chunks (
    workspace TEXT    NOT NULL,
    run       TEXT    NOT NULL,
    upload    TEXT    NOT NULL,
    -- The offset of the chunk's first byte in the file.
    start     INTEGER NOT NULL,
    data      BLOB    NOT NULL,
    PRIMARY KEY (workspace, run, upload, start)
) STRICT;
