-- +goose Up

-- Every unique key starts with the workspace, because a collision with a hidden row
-- would reveal it. A toast_tuple_target of a whole page keeps rows of a few kilobytes
-- inline and uncompressed.

CREATE TABLE heads (
    workspace  text COLLATE "C" PRIMARY KEY,
    size       bigint NOT NULL DEFAULT 0,
    checkpoint bytea
);

CREATE TABLE entries (
    workspace text COLLATE "C",
    position  bigint,
    -- The tree hashes that this entry completes, 32 bytes for each level from 0 up.
    hashes    bytea NOT NULL,
    leaf      bytea NOT NULL,
    PRIMARY KEY (workspace, position)
) WITH (toast_tuple_target = 8160);

CREATE TABLE records (
    workspace text COLLATE "C",
    kind      text COLLATE "C",
    id        text COLLATE "C",
    version   bigint NOT NULL CHECK (version > 0),
    state     text COLLATE "C" NOT NULL,
    value     bytea NOT NULL,
    PRIMARY KEY (workspace, kind, id)
) WITH (toast_tuple_target = 8160);

CREATE INDEX records_by_state ON records (workspace, kind, state, id) WHERE state <> '';

CREATE TABLE blobs (
    workspace text COLLATE "C",
    digest    bytea,
    data      bytea NOT NULL,
    PRIMARY KEY (workspace, digest)
) WITH (toast_tuple_target = 8160);

CREATE TABLE idempotency (
    workspace text COLLATE "C",
    key       bytea,
    position  bigint NOT NULL,
    asked     bytea NOT NULL CHECK (length(asked) = 16),
    PRIMARY KEY (workspace, key)
);

-- Times are milliseconds since 1970. The spare room lets updates stay on their page.
CREATE TABLE sightings (
    workspace text COLLATE "C",
    agent     text COLLATE "C",
    seen      bigint NOT NULL,
    until     bigint NOT NULL,
    skew      bigint NOT NULL,
    PRIMARY KEY (workspace, agent)
) WITH (fillfactor = 50);

-- FORCE binds the owner too.
ALTER TABLE heads       ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
ALTER TABLE entries     ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
ALTER TABLE records     ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
ALTER TABLE blobs       ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
ALTER TABLE idempotency ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
ALTER TABLE sightings   ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;

-- Once a transaction has set it, the setting reads '' rather than NULL.
CREATE POLICY tenant ON heads       USING (workspace = nullif(current_setting('fabric.workspace', true), ''));
CREATE POLICY tenant ON entries     USING (workspace = nullif(current_setting('fabric.workspace', true), ''));
CREATE POLICY tenant ON records     USING (workspace = nullif(current_setting('fabric.workspace', true), ''));
CREATE POLICY tenant ON blobs       USING (workspace = nullif(current_setting('fabric.workspace', true), ''));
CREATE POLICY tenant ON idempotency USING (workspace = nullif(current_setting('fabric.workspace', true), ''));
CREATE POLICY tenant ON sightings   USING (workspace = nullif(current_setting('fabric.workspace', true), ''));

-- An ordinary owner serves as itself, so it gives up rewriting the log, and TRUNCATE,
-- which no policy limits.
REVOKE UPDATE, DELETE ON entries FROM CURRENT_USER;
REVOKE TRUNCATE ON heads, entries, records, blobs, idempotency, sightings FROM CURRENT_USER;
