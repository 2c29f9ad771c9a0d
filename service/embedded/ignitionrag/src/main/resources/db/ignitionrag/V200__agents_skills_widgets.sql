CREATE TABLE agents (
    id TEXT PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    user_scoped INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX agents_by_owner ON agents (organization_id, user_id);

CREATE TABLE skills (
    id TEXT PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    user_scoped INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX skills_by_owner ON skills (organization_id, user_id);

CREATE TABLE widgets (
    id TEXT PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    user_scoped INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX widgets_by_owner ON widgets (organization_id, user_id);

CREATE UNIQUE INDEX widgets_by_key ON widgets (body ->> 'publicKey');

-- One row for each question that a widget answered.
CREATE TABLE widget_messages (
    widget_id TEXT NOT NULL REFERENCES widgets (id) ON DELETE CASCADE,
    session_id TEXT NOT NULL,
    answered_at TEXT NOT NULL
);
CREATE INDEX widget_messages_by_time ON widget_messages (widget_id, answered_at);
