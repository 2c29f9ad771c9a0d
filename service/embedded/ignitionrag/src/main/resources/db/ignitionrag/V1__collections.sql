CREATE TABLE collections (
    id                TEXT PRIMARY KEY,
    organization_id   TEXT NOT NULL,
    user_id           TEXT NOT NULL,
    name              TEXT NOT NULL,
    description       TEXT,
    chunking_strategy TEXT,
    -- Only what differs from the defaults.
    rag_config        TEXT NOT NULL DEFAULT '{}',
    created_at        TEXT NOT NULL
);
CREATE INDEX collections_by_tenant ON collections (organization_id, user_id);

CREATE TABLE documents (
    id            TEXT PRIMARY KEY,
    collection_id TEXT NOT NULL REFERENCES collections ON DELETE CASCADE,
    filename      TEXT NOT NULL,
    source_url    TEXT,
    title         TEXT,
    -- Of the text, to recognise a repeated ingestion.
    fingerprint   TEXT NOT NULL,
    storage_bytes INTEGER NOT NULL,
    report        TEXT NOT NULL,
    created_at    TEXT NOT NULL
);
CREATE INDEX documents_by_collection ON documents (collection_id, filename);

-- The search index is derived from this table alone.
CREATE TABLE chunks (
    document_id TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    content     TEXT NOT NULL,
    embedding   BLOB NOT NULL,
    PRIMARY KEY (document_id, position)
);
