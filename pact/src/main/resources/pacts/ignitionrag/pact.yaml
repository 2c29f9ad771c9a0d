subjects: [access, collections, evaluations, agents, chat, skills, widgets, workflows, runs, platform]

headers:
  X-MCP-Organization-Id: $organizationId
  X-MCP-User-Id: $userId
  X-MCP-Scope-Type: organization

features:
  versions: "`ETag` and `If-Match`. Without them, edits of one resource take turns within one replica only."
  events: The stream of a run's events. Without it, Charter polls the run.
  background: Chats that run in the background, which only an opt-in toolset uses.
  uploads: Ingesting a file. Without it, `ingest_document` takes only text.
  connectors: Data connectors, which only an opt-in toolset uses.

toolFeatures:
  get_chat: background
  cancel_chat: background
  list_data_connectors: connectors
  query_data_connector: connectors

everyStateGives: [organizationId, userId, otherOrganizationId, otherUserId]

states:
  an organisation:
    description: Two keys, and at least one LLM config, MCP catalogue entry and data connector that it can see
    gives: [organizationKey, otherUserKey, connectorId, sql]
  a collection:
    description: A collection whose one document says "The notice period is three months."
    gives: [collectionId, documentId, pageUrl]
  the collection col_upload:
    description: A collection with exactly this id, since a verifier cannot put one into a multipart body
    gives: []
  a finished evaluation:
    description: That collection, with a completed evaluation of one question
    gives: [collectionId, evaluationId]
  a running evaluation:
    description: That collection, with an evaluation that does not end before the teardown
    gives: [collectionId]
  an agent:
    description: An agent whose model answers, and a skill with instructions. Each has been changed once
    gives: [agentId, currentAgentVersion, staleAgentVersion, skillId, currentSkillVersion, staleSkillVersion]
  a finished chat:
    description: A background chat that has its answer
    gives: [chatId]
  a running chat:
    description: A background chat that does not end before the teardown
    gives: [chatId]
  a widget:
    description: A widget, and the agent that it talks to
    gives: [widgetId, agentId]
  a workflow:
    description: A valid workflow of a trigger joined to an output, changed once
    gives: [workflowId, currentWorkflowVersion, staleWorkflowVersion]
  a finished run:
    description: A completed run of that workflow with the input `{"query":"…"}`, and its trace
    gives: [workflowId, executionId, traceId]
  a running run:
    description: A run that does not end before the teardown
    gives: [executionId]
  no more runs are allowed:
    description: A valid workflow that a quota or other limit keeps from running
    gives: [workflowId]

values:
  organizationId: {example: org_1, description: A new organisation that may use MCP}
  userId: {example: user_1, description: "Its user, who owns all that the state creates"}
  otherOrganizationId: {example: org_2, description: Another organisation that may use MCP}
  otherUserId: {example: user_2, description: A user of both organisations who owns nothing}
  organizationKey: {example: ign_organization, description: "An `ign_` key of `userId`, with organisation scope"}
  otherUserKey: {example: ign_other_user, description: "An `ign_` key of `otherUserId` in `organizationId`, with user scope"}
  connectorId: {example: connector_1, description: The data connector}
  sql: {example: SELECT name FROM suppliers, description: A query on it that finds rows of text}
  collectionId: {example: col_1, description: The collection}
  documentId: {example: doc_1, description: Its document}
  pageUrl: {example: "https://example.com/terms", description: A web page with some text that the backend may fetch}
  evaluationId: {example: eval_1, description: The evaluation}
  agentId: {example: agent_1, description: The agent}
  currentAgentVersion: {example: '"2"', description: Its `ETag`}
  staleAgentVersion: {example: '"2"', description: Its `ETag` before the change}
  skillId: {example: skill_1, description: The skill}
  currentSkillVersion: {example: '"2"', description: Its `ETag`}
  staleSkillVersion: {example: '"2"', description: Its `ETag` before the change}
  chatId: {example: chat_1, description: The chat}
  widgetId: {example: widget_1, description: The widget}
  workflowId: {example: wf_1, description: The workflow}
  currentWorkflowVersion: {example: '"2"', description: Its `ETag`}
  staleWorkflowVersion: {example: '"2"', description: Its `ETag` before the change}
  executionId: {example: exec_1, description: The run}
  traceId: {example: trace_1, description: Its trace}
