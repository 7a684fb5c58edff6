-- +goose Up

-- The audit index, which is derived from the entries. It shares their file, so that a
-- backup holds both as of one moment.
CREATE TABLE postings (
    workspace TEXT    NOT NULL,
    bucket    INTEGER NOT NULL,
    segment   INTEGER NOT NULL,
    data      BLOB    NOT NULL,
    PRIMARY KEY (workspace, bucket, segment)
) STRICT;
