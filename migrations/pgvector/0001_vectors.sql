-- +goose Up

CREATE TABLE search_vectors (
    workspace text COLLATE "C",
    corpus    text COLLATE "C",
    space     text COLLATE "C",
    key       bigint,
    embedding vector NOT NULL,
    PRIMARY KEY (workspace, corpus, space, key)
) WITH (toast_tuple_target = 8160);

-- A search scans a space's sketches, so they have narrow rows of their own, and are in the key's index too.
CREATE TABLE search_sketches (
    workspace text COLLATE "C",
    corpus    text COLLATE "C",
    space     text COLLATE "C",
    key       bigint,
    sketch    bit(1024) NOT NULL,
    PRIMARY KEY (workspace, corpus, space, key) INCLUDE (sketch)
) WITH (autovacuum_vacuum_insert_scale_factor = 0.02, autovacuum_vacuum_scale_factor = 0.02); -- until then a scan reads the rows too

ALTER TABLE search_vectors ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
ALTER TABLE search_sketches ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;

CREATE POLICY tenant ON search_vectors USING (workspace = nullif(current_setting('fabric.workspace', true), ''));
CREATE POLICY tenant ON search_sketches USING (workspace = nullif(current_setting('fabric.workspace', true), ''));

REVOKE TRUNCATE ON search_vectors, search_sketches FROM CURRENT_USER;
