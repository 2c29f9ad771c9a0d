-- Times are milliseconds since 1970. JSON is UTF-8 in a BLOB.

CREATE TABLE memory (
    key TEXT PRIMARY KEY,
    type TEXT NOT NULL,
    modified_at INTEGER NOT NULL,
    expires_at INTEGER,
    value BLOB NOT NULL
) STRICT;
CREATE INDEX memory_by_expiry ON memory (expires_at) WHERE expires_at IS NOT NULL;

CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    user_id TEXT,
    active_at INTEGER NOT NULL,
    session BLOB NOT NULL
) STRICT;
CREATE INDEX sessions_by_user ON sessions (user_id, active_at);
CREATE INDEX sessions_by_activity ON sessions (active_at);

CREATE TABLE agents (
    id TEXT PRIMARY KEY,
    event_types TEXT NOT NULL,
    callback_url TEXT
) STRICT;

-- A fetched event keeps its row, with no event in it, so that a redelivery is recognised.
CREATE TABLE events (
    position INTEGER PRIMARY KEY,
    agent_id TEXT NOT NULL REFERENCES agents (id),
    event_id TEXT NOT NULL,
    received_at INTEGER NOT NULL,
    event BLOB,
    UNIQUE (agent_id, event_id)
) STRICT;
CREATE INDEX events_waiting ON events (agent_id, position) WHERE event IS NOT NULL;
CREATE INDEX events_by_age ON events (received_at);

CREATE TABLE forge (is_open INTEGER NOT NULL) STRICT;
INSERT INTO forge VALUES (0);
