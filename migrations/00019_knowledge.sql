-- +goose Up

ALTER TABLE models ADD COLUMN kind text NOT NULL DEFAULT 'chat' CHECK (kind IN ('chat', 'embedding'));

-- A draft is compared with its published version byte by byte, so both get the new fields.
UPDATE agents SET draft = '{"skill_ids": [], "context_ids": [], "collection_ids": []}' || draft;
UPDATE agent_versions SET spec = '{"skill_ids": [], "context_ids": [], "collection_ids": []}' || spec;

-- Skills, context files, knowledge bases and projects, which are named and shared alike.
CREATE TABLE materials (
    id                 uuid PRIMARY KEY,
    organization_id    uuid NOT NULL REFERENCES organizations,
    kind               text NOT NULL CHECK (kind IN ('skill', 'context', 'collection', 'project')),
    created_by         uuid NOT NULL REFERENCES users,
    -- The members and groups who may see it. Null is everyone.
    shared_with        uuid[],
    name               text NOT NULL,
    -- The name without its case, which lower() leaves on all but ASCII in the C locale.
    folded_name        text NOT NULL,
    description        text NOT NULL,
    -- A project's is its instructions. A knowledge base has none.
    body               text NOT NULL,
    -- A skill's, if it was imported.
    front_matter       text NOT NULL,
    -- A context file's: inject or link.
    mode               text NOT NULL,
    -- A knowledge base's.
    embedding_model_id uuid REFERENCES models ON DELETE SET NULL,
    -- A project's.
    default_agent_id   uuid REFERENCES agents ON DELETE SET NULL,
    revision           integer NOT NULL DEFAULT 1,
    created_at         timestamptz NOT NULL DEFAULT now(),
    updated_at         timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX materials_by_kind ON materials (organization_id, kind, folded_name);
-- Models and files name the other kinds. Projects are private, so a clash would give one away.
CREATE UNIQUE INDEX materials_by_name ON materials (organization_id, kind, folded_name) WHERE kind <> 'project';

CREATE TABLE skill_resources (
    id         uuid PRIMARY KEY,
    skill_id   uuid NOT NULL REFERENCES materials ON DELETE CASCADE,
    name       text NOT NULL,
    content    text NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (skill_id, name)
);

CREATE TABLE documents (
    id              uuid PRIMARY KEY,
    organization_id uuid NOT NULL,
    base_id         uuid NOT NULL REFERENCES materials ON DELETE CASCADE,
    name            text NOT NULL,
    format          text NOT NULL,
    size            integer NOT NULL,
    status          text NOT NULL DEFAULT 'queued' CHECK (status IN ('queued', 'reading', 'embedding', 'ready', 'failed')),
    -- Pages while it is read, and passages while it is embedded.
    done            integer NOT NULL DEFAULT 0,
    total           integer NOT NULL DEFAULT 0,
    passages        integer NOT NULL DEFAULT 0,
    -- Both are Sluice's own sentences.
    error           text NOT NULL DEFAULT '',
    warning         text NOT NULL DEFAULT '',
    -- Whether the failure is not the file's own.
    can_retry       boolean NOT NULL DEFAULT false,
    -- How often its reading has begun.
    tries           integer NOT NULL DEFAULT 0,
    -- Since when the embedding model has been failing.
    failing_since   timestamptz,
    -- When its workflow last looked at it.
    seen_at         timestamptz NOT NULL DEFAULT now(),
    created_at      timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX documents_by_base ON documents (base_id, name);
CREATE INDEX documents_open ON documents (organization_id) WHERE status NOT IN ('ready', 'failed');

-- A file is kept until it has been read.
CREATE TABLE document_files (
    document_id uuid PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    content     bytea NOT NULL
);

-- English stems without the list of stop words, which are names and ordinary words in other languages.
CREATE TEXT SEARCH DICTIONARY passage_stem (TEMPLATE = snowball, LANGUAGE = english);
CREATE TEXT SEARCH CONFIGURATION passage (COPY = pg_catalog.simple);
ALTER TEXT SEARCH CONFIGURATION passage ALTER MAPPING FOR asciiword WITH passage_stem;

CREATE TABLE passages (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document_id uuid NOT NULL REFERENCES documents ON DELETE CASCADE,
    base_id     uuid NOT NULL,
    position    integer NOT NULL,
    -- A PDF's has a page, and any other has lines. The rest is zero.
    page        integer NOT NULL,
    first_line  integer NOT NULL,
    last_line   integer NOT NULL,
    heading     text NOT NULL,
    content     text NOT NULL,
    -- The base's id is among them, so that the index itself passes over other bases.
    words       tsvector NOT NULL,
    UNIQUE (document_id, position)
);
-- Ranking reads the words of many passages, and the content of few.
ALTER TABLE passages ALTER COLUMN words SET STORAGE MAIN;
-- Each word of a search reads the whole pending list, so that is kept short.
CREATE INDEX passages_by_words ON passages USING gin (words) WITH (gin_pending_list_limit = 512);

CREATE TABLE embeddings (
    passage_id bigint PRIMARY KEY REFERENCES passages ON DELETE CASCADE,
    base_id    uuid NOT NULL,
    -- One bit for each dimension, which Postgres can compare without an extension.
    signs      varbit NOT NULL,
    -- Little-endian 32-bit floats, scaled to a length of one.
    vector     bytea NOT NULL
);
CREATE INDEX embeddings_by_base ON embeddings (base_id);

ALTER TABLE conversations
    ADD COLUMN project_id uuid REFERENCES materials ON DELETE SET NULL,
    -- The materials that were shared with only some people when its model was given them.
    ADD COLUMN sources uuid[] NOT NULL DEFAULT '{}';
CREATE INDEX conversations_by_project ON conversations (project_id) WHERE project_id IS NOT NULL;

-- One that has been deleted is shared with nobody.
CREATE FUNCTION sees_sources(sources uuid[], principals uuid[]) RETURNS boolean LANGUAGE sql STABLE
AS $$ SELECT cardinality(sources) = count(*) FROM materials
    WHERE id = ANY (sources) AND (shared_with IS NULL OR (shared_with || created_by) && principals) $$;
