-- +goose Up

-- The audit index, which is derived from the entries.
CREATE TABLE postings (
    workspace text COLLATE "C",
    bucket    integer,
    segment   bigint,
    data      bytea NOT NULL,
    PRIMARY KEY (workspace, bucket, segment)
) WITH (toast_tuple_target = 8160);

-- Most of it is digests, which are not worth compressing.
ALTER TABLE postings ALTER data SET STORAGE EXTERNAL;

ALTER TABLE postings ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;

CREATE POLICY tenant ON postings USING (workspace = nullif(current_setting('fabric.workspace', true), ''));

REVOKE UPDATE, TRUNCATE ON postings FROM CURRENT_USER;
