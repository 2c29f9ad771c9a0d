- name: read an agent
  given: an agent
  operation: getAgent
  reply: &agent {id: $agentId, name: Legal, skillIds: [], temperature: 70, topK: 5}
  calls:
    - {tool: get_agent, arguments: {agentId: $agentId}, result: *agent}
    - {tool: list_agent_mcp_servers, arguments: {agentId: $agentId}, result: {mcpServers: []}}
    - {tool: list_agent_skills, arguments: {agentId: $agentId}, after: [list skills], result: {skills: []}}

- name: list agents
  given: an agent
  operation: listAgents
  reply: [{id: $agentId, name: Legal}]
  calls:
    - {tool: list_agents, result: {agents: [{id: $agentId, name: Legal}]}}

- name: bind a skill to an agent
  given: an agent
  operation: updateAgent
  body: {skillIds: [$skillId]}
  reply: {id: $agentId, name: Legal, skillIds: [$skillId]}
  calls:
    - tool: bind_skill_to_agent
      arguments: {agentId: $agentId, skillId: $skillId}
      before: [read an agent, read a skill]
      result: {skillIds: [$skillId]}

- name: attach an MCP server to an agent
  given: an agent
  operation: updateAgent
  body:
    mcpServers: &servers [{name: tickets, url: "https://tickets.example/mcp", token: example-token}]
  # Charter writes the whole list back when it next changes, so a token that is not returned would be lost.
  reply: {id: $agentId, name: Legal, mcpServers: *servers}
  calls:
    - tool: attach_mcp_server_to_agent
      arguments: {agentId: $agentId, name: tickets, url: "https://tickets.example/mcp", token: example-token}
      before: [read an agent]
      result: {mcpServers: [{name: tickets, authenticated: true}]}

- name: read an agent's version
  given: an agent
  feature: versions
  operation: getAgent
  replyHeaders: {ETag: $currentAgentVersion}
  reply: *agent

- name: change an agent from a stale version
  given: an agent
  feature: versions
  operation: updateAgent
  headers: {If-Match: $staleAgentVersion}
  body: {topK: 8}
  status: 412
  reply: {error: The agent has changed.}

- name: change an agent from its current version
  given: an agent
  feature: versions
  operation: updateAgent
  headers: {If-Match: $currentAgentVersion}
  body: {topK: 8}
  reply: {id: $agentId, name: Legal, topK: 8}
  exact: [topK]
  calls:
    - tool: update_agent
      arguments: {agentId: $agentId, topK: 8}
      before: [read an agent's version, change an agent from a stale version, read an agent's version]
      result: {topK: 8}
