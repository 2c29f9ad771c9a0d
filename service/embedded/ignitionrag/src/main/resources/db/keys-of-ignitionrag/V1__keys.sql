CREATE TABLE api_keys (
    id              TEXT PRIMARY KEY,
    hash            TEXT NOT NULL UNIQUE,
    organization_id TEXT NOT NULL,
    user_id         TEXT NOT NULL,
    user_scoped     INTEGER NOT NULL,
    created_at      TEXT NOT NULL,
    revoked_at      TEXT
);
