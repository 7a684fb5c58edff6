-- +goose Up

-- One attempt to store a file. Its state goes from partial to whole, and from either to dropped.
CREATE TABLE handoffs (
    workspace text COLLATE "C",
    run       text COLLATE "C",
    upload    text COLLATE "C",
    digest    bytea NOT NULL,
    state     text COLLATE "C" NOT NULL DEFAULT 'partial' CHECK (state IN ('partial', 'whole', 'dropped')),
    size      bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (workspace, run, upload)
);

CREATE UNIQUE INDEX handoffs_whole ON handoffs (workspace, run, digest) WHERE state = 'whole';

CREATE TABLE handoff_chunks (
    workspace text COLLATE "C",
    run       text COLLATE "C",
    upload    text COLLATE "C",
    -- The offset of the chunk's first byte in the file.
    start     bigint,
    data      bytea NOT NULL,
    PRIMARY KEY (workspace, run, upload, start),
    -- This takes a chunk that was committed while its upload was being dropped.
    FOREIGN KEY (workspace, run, upload) REFERENCES handoffs ON DELETE CASCADE
);

-- Files are short-lived, and most are compressed already.
ALTER TABLE handoff_chunks ALTER data SET STORAGE EXTERNAL;

ALTER TABLE handoffs       ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
ALTER TABLE handoff_chunks ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;

CREATE POLICY tenant ON handoffs       USING (workspace = nullif(current_setting('fabric.workspace', true), ''));
CREATE POLICY tenant ON handoff_chunks USING (workspace = nullif(current_setting('fabric.workspace', true), ''));

REVOKE TRUNCATE ON handoffs, handoff_chunks FROM CURRENT_USER;
