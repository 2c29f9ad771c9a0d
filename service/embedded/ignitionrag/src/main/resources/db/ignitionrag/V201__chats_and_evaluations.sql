CREATE TABLE chat_messages (
    id INTEGER PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    -- An agent's id, or a widget's.
    partner_id TEXT NOT NULL,
    session_id TEXT NOT NULL,
    role TEXT NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX chat_messages_by_session ON chat_messages (organization_id, user_id, partner_id, session_id);

CREATE TABLE chats (
    id TEXT PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    user_scoped INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX chats_by_status ON chats (body ->> 'status');

CREATE TABLE evaluations (
    id TEXT PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    user_scoped INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX evaluations_by_status ON evaluations (body ->> 'status');

CREATE INDEX evaluations_by_collection ON evaluations (body ->> 'collectionId');
