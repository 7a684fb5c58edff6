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

ALTER TABLE search_manifests ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
ALTER TABLE search_parts ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;

CREATE POLICY tenant ON search_manifests USING (workspace = nullif(current_setting('fabric.workspace', true), ''));
CREATE POLICY tenant ON search_parts USING (workspace = nullif(current_setting('fabric.workspace', true), ''));

REVOKE TRUNCATE ON search_manifests, search_parts FROM CURRENT_USER;
