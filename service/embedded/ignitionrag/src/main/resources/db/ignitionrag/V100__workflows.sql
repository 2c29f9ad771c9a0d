CREATE TABLE workflows (
  id              TEXT PRIMARY KEY,
  organization_id TEXT NOT NULL,
  user_id         TEXT NOT NULL,
  -- The scope with which schedules and webhooks run it.
  user_scoped     INTEGER NOT NULL,
  version         INTEGER NOT NULL,
  body            TEXT NOT NULL,
  -- Narrows what the scheduler has to read; it looks at the nodes itself.
  scheduled       INTEGER GENERATED ALWAYS AS (instr(body, '"trigger.schedule"') AND body ->> 'isActive') STORED
);
CREATE INDEX workflows_by_tenant ON workflows (organization_id, user_id);
CREATE INDEX workflows_scheduled ON workflows (id, version) WHERE scheduled;

-- No reference to the workflow: the record of a run outlives it.
CREATE TABLE executions (
  id              TEXT PRIMARY KEY,
  organization_id TEXT NOT NULL,
  user_id         TEXT NOT NULL,
  workflow_id     TEXT NOT NULL,
  status          TEXT NOT NULL,
  created_at      TEXT NOT NULL,
  document        TEXT NOT NULL
);
CREATE INDEX executions_by_workflow ON executions (workflow_id, created_at);
CREATE INDEX executions_running ON executions (id) WHERE status = 'running';

CREATE TABLE execution_events (
  id           INTEGER PRIMARY KEY,
  execution_id TEXT NOT NULL REFERENCES executions ON DELETE CASCADE,
  document     TEXT NOT NULL
);
CREATE INDEX execution_events_by_execution ON execution_events (execution_id);

CREATE TABLE cached_responses (
  id               INTEGER PRIMARY KEY,
  workflow_id      TEXT NOT NULL REFERENCES workflows ON DELETE CASCADE,
  workflow_version INTEGER NOT NULL,
  node_id          TEXT NOT NULL,
  -- Who the run acted for, since two callers may see different documents.
  audience         TEXT NOT NULL,
  embedding        BLOB NOT NULL,
  response         TEXT NOT NULL,
  expires_at       TEXT NOT NULL
);
CREATE INDEX cached_responses_by_node ON cached_responses (workflow_id, node_id, audience);
