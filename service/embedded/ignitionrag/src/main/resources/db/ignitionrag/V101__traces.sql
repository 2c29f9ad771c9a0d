CREATE TABLE traces (
  id              TEXT PRIMARY KEY,
  organization_id TEXT NOT NULL,
  user_id         TEXT NOT NULL,
  -- The summary is kept apart from the spans, so that a list reads little.
  summary         TEXT NOT NULL,
  detail          TEXT NOT NULL
);
CREATE INDEX traces_by_organization ON traces (organization_id);
CREATE INDEX traces_running ON traces (id) WHERE summary ->> 'status' = 'running';
