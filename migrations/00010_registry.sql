-- +goose Up

CREATE TABLE registry_syncs (
    id          uuid PRIMARY KEY,
    status      text NOT NULL CHECK (status IN ('running', 'succeeded', 'failed')),
    -- The registry's origin. Empty for a file.
    origin      text NOT NULL,
    -- Null for a walk through the whole registry, which is the only kind that prunes.
    since       timestamptz,
    -- The newest change that this sync or one before it has seen, by the registry's clock.
    newest      timestamptz,
    -- Where to go on. A page and its cursor commit together.
    next_cursor text NOT NULL DEFAULT '',
    pages       integer NOT NULL DEFAULT 0,
    records     integer NOT NULL DEFAULT 0,
    kept        integer NOT NULL DEFAULT 0,
    skipped     integer NOT NULL DEFAULT 0,
    removed     integer NOT NULL DEFAULT 0,
    -- Failures in a row, the last one's cause, and when to try again.
    failures    integer NOT NULL DEFAULT 0,
    error       text NOT NULL DEFAULT '',
    due_at      timestamptz NOT NULL DEFAULT now(),
    started_at  timestamptz NOT NULL DEFAULT now(),
    ended_at    timestamptz
);
CREATE UNIQUE INDEX one_sync_at_a_time ON registry_syncs (status) WHERE status = 'running';

CREATE TABLE catalog_checks (
    id         uuid PRIMARY KEY,
    status     text NOT NULL CHECK (status IN ('running', 'succeeded', 'failed')),
    sources    text[] NOT NULL,
    total      integer NOT NULL DEFAULT 0,
    error      text NOT NULL DEFAULT '',
    -- When its last batch ended.
    moved_at   timestamptz NOT NULL DEFAULT now(),
    started_at timestamptz NOT NULL DEFAULT now(),
    ended_at   timestamptz
);
CREATE UNIQUE INDEX one_check_at_a_time ON catalog_checks (status) WHERE status = 'running';

-- What the latest check has to do and has found. It reaches the entries only when that check ends.
CREATE TABLE catalog_findings (
    entry_id        uuid PRIMARY KEY REFERENCES catalog_entries ON DELETE CASCADE,
    url             text NOT NULL,
    -- Null until it has been checked.
    outcome         text,
    detail          text NOT NULL DEFAULT '',
    tools           integer NOT NULL DEFAULT 0,
    read_only_tools integer NOT NULL DEFAULT 0
);
CREATE INDEX catalog_findings_open ON catalog_findings (entry_id) WHERE outcome IS NULL;
