- name: ask whether the backend is up
  operation: getHealth
  unscoped: true
  reply: {}
  calls:
    - {get: /ignitionrag/health, shows: '"ignitionrag":"ok"'}

- name: check an organisation's key
  given: an organisation
  operation: validateKey
  unscoped: true
  body: {apiKey: $organizationKey}
  reply: {organizationId: $organizationId, userId: $userId, scopeType: organization}
  exact: [scopeType]
  calls:
    - {tool: get_agent, key: $organizationKey, arguments: {agentId: $agentId}, after: [read an agent], result: {name: Legal}}

- name: check a user's key
  given: an organisation
  operation: validateKey
  unscoped: true
  body: {apiKey: $otherUserKey}
  reply: {organizationId: $organizationId, userId: $otherUserId, scopeType: user}
  exact: [scopeType]

- name: check a key that was never issued
  operation: validateKey
  unscoped: true
  body: {apiKey: ign_never_issued}
  status: 401
  reply: {error: The key is not valid., code: INVALID_API_KEY}
  exact: [code]
  calls:
    - {tool: list_agents, key: ign_never_issued, status: 401, shows: INVALID_API_KEY}

- name: check a key with a wrong service key
  operation: validateKey
  unscoped: true
  wrongCredential: true
  body: {apiKey: ign_never_issued}
  status: 401
  reply: {error: The service key is wrong., code: INVALID_SERVICE_KEY}
  exact: [code]
  calls:
    - {tool: list_agents, key: ign_never_issued, status: 503, shows: SERVICE_UNAVAILABLE}

- name: read with a wrong service key
  given: an organisation
  operation: listAgents
  wrongCredential: true
  status: 401
  reply: {error: The service key is wrong.}
  calls:
    - {tool: list_agents, status: 503, shows: SERVICE_UNAVAILABLE}

- name: read another user's agent under user scope
  given: an agent
  operation: getAgent
  headers: &otherUser {X-MCP-User-Id: $otherUserId, X-MCP-Scope-Type: user}
  status: 404
  reply: &notFound {error: Not found.}
  calls:
    - {tool: get_agent, key: $otherUserKey, arguments: {agentId: $agentId}, before: [check a user's key], error: NOT_FOUND}

- name: read another user's run under user scope
  given: a finished run
  operation: getExecution
  headers: *otherUser
  status: 404
  reply: *notFound
  calls:
    - tool: get_execution_status
      key: $otherUserKey
      arguments: {executionId: $executionId}
      before: [check a user's key]
      error: NOT_FOUND

- name: read another organisation's workflow
  given: a workflow
  operation: getWorkflow
  headers: {X-MCP-Organization-Id: $otherOrganizationId, X-MCP-User-Id: $otherUserId}
  status: 404
  reply: *notFound
  calls:
    - tool: get_workflow
      as: {organizationId: $otherOrganizationId, userId: $otherUserId}
      arguments: {workflowId: $workflowId}
      error: NOT_FOUND
