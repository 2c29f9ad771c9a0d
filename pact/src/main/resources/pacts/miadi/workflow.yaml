- name: register an agent
  operation: registerAgent
  body: &agent {agentId: pact-watcher, eventTypes: [ping]}
  reply: *agent
  exact: [agentId]
  calls:
    - {tool: miadi-register-agent, arguments: *agent, result: *agent}

- name: fetch an agent's events
  given: an agent with an event
  operation: getAgentEvents
  query: &id {agentId: $agentId}
  reply: {events: [{eventId: event_1, type: push, payload: {}}], count: 1}
  exact: [count]
  calls:
    - {tool: miadi-get-agent-events, arguments: *id, result: {events: [{eventId: event_1, type: push}]}}

- name: read a guide
  operation: getWorkflowHowto
  query: &topic {topic: agent-registration}
  reply: &guide {topic: agent-registration, guide: {title: Subscribe an agent, steps: [Choose a name.]}}
  exact: [topic]
  calls:
    - {tool: miadi-get-workflow-howto, arguments: *topic, result: *guide}
