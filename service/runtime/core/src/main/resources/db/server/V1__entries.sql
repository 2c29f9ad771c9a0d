CREATE TABLE entries (
    kind       TEXT NOT NULL,
    id         TEXT NOT NULL,
    value      TEXT NOT NULL,
    expires_at INTEGER, -- epoch milliseconds
    PRIMARY KEY (kind, id)
) STRICT;

CREATE INDEX entries_by_expiry ON entries (expires_at) WHERE expires_at IS NOT NULL;
