-- Traces are never pruned, so each filter of a list has an index: one for an organisation's key, one for a user's.
CREATE INDEX traces_by_user ON traces (organization_id, user_id);
CREATE INDEX traces_by_kind ON traces (organization_id, summary ->> 'kind');
CREATE INDEX traces_by_user_and_kind ON traces (organization_id, user_id, summary ->> 'kind');
CREATE INDEX traces_by_status ON traces (organization_id, summary ->> 'status');
CREATE INDEX traces_by_user_and_status ON traces (organization_id, user_id, summary ->> 'status');
CREATE INDEX traces_by_workflow ON traces (organization_id, summary ->> 'workflowId');
CREATE INDEX traces_by_user_and_workflow ON traces (organization_id, user_id, summary ->> 'workflowId');
CREATE INDEX traces_by_agent ON traces (organization_id, summary ->> 'agentId');
CREATE INDEX traces_by_user_and_agent ON traces (organization_id, user_id, summary ->> 'agentId');
