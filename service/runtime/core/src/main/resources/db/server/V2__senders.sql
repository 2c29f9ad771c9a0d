-- Who caused an entry, for the kinds that strangers can add to.
ALTER TABLE entries ADD COLUMN sender TEXT;

CREATE INDEX entries_by_sender ON entries (kind, sender, expires_at);
