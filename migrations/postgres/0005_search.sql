-- +goose Up

CREATE TABLE search_manifests (
    workspace  text COLLATE "C",
    corpus     text COLLATE "C",
    generation bigint NOT NULL,
    data       bytea NOT NULL,
    PRIMARY KEY (workspace, corpus)
);

CREATE TABLE search_parts (
    workspace text COLLATE "C",
    corpus    text COLLATE "C",
    segment   text COLLATE "C",
    part      integer,
    data      bytea NOT NULL,
    PRIMARY KEY (workspace, corpus, segment, part)
) WITH (toast_tuple_target = 8160); -- a search reads hundreds, so they stay in their rows

-- Whoever changes a space's vectors holds its row's lock.
CREATE TABLE search_spaces (
    workspace text COLLATE "C",
    corpus    text COLLATE "C",
    space     text COLLATE "C",
    -- This tells it from an earlier space of the same name.
    id        uuid NOT NULL DEFAULT gen_random_uuid(),
    -- How many vectors it has, and the serial number of the next.
    held      bigint NOT NULL DEFAULT 0,
    next      bigint NOT NULL DEFAULT 0,
    -- What its sketches are measured from.
    centre    real[] NOT NULL DEFAULT '{}',
    PRIMARY KEY (workspace, corpus, space)
);

-- A search casts an embedding to pgvector's type. The dump of a schema has no
-- extension, so with a column of that type it could not be restored to a new database.
CREATE TABLE search_vectors (
    workspace text COLLATE "C",
    corpus    text COLLATE "C",
    space     text COLLATE "C",
    key       bigint,
    serial    bigint NOT NULL,
    embedding real[] NOT NULL,
    PRIMARY KEY (workspace, corpus, space, key)
) WITH (toast_tuple_target = 8160);

-- Floats do not compress.
ALTER TABLE search_vectors ALTER embedding SET STORAGE EXTERNAL;

-- A plane reads all of a space's sketches, so they have narrow rows of their own, in the order of writing.
CREATE TABLE search_sketches (
    workspace text COLLATE "C",
    corpus    text COLLATE "C",
    space     text COLLATE "C",
    serial    bigint,
    key       bigint NOT NULL,
    sketch    bytea NOT NULL,
    PRIMARY KEY (workspace, corpus, space, serial)
);

ALTER TABLE search_manifests ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
ALTER TABLE search_parts     ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
ALTER TABLE search_spaces    ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
ALTER TABLE search_vectors   ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
ALTER TABLE search_sketches  ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;

CREATE POLICY tenant ON search_manifests USING (workspace = nullif(current_setting('fabric.workspace', true), ''));
CREATE POLICY tenant ON search_parts     USING (workspace = nullif(current_setting('fabric.workspace', true), ''));
CREATE POLICY tenant ON search_spaces    USING (workspace = nullif(current_setting('fabric.workspace', true), ''));
CREATE POLICY tenant ON search_vectors   USING (workspace = nullif(current_setting('fabric.workspace', true), ''));
CREATE POLICY tenant ON search_sketches  USING (workspace = nullif(current_setting('fabric.workspace', true), ''));

REVOKE TRUNCATE ON search_manifests, search_parts, search_spaces, search_vectors, search_sketches FROM CURRENT_USER;
