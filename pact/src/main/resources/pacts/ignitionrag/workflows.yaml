- name: read a workflow
  given: a workflow
  operation: getWorkflow
  reply: &workflow
    id: $workflowId
    name: Echo
    graph:
      nodes: &nodes
        - {id: ask, type: trigger.manual, position: {x: 10.5, y: 20.5}, data: {label: Ask, config: {}}}
        - {id: answer, type: output.response, position: {x: 250.5, y: 20.5}, data: {label: Answer, config: {}}}
      edges:
        - {id: e1, source: ask, sourceHandle: input, target: answer, targetHandle: value}
  calls:
    - {tool: get_workflow, arguments: &id {workflowId: $workflowId}, shows: output.response}

- name: replace a workflow's graph
  given: a workflow
  operation: updateWorkflow
  body: &change
    graph: &unjoined {nodes: *nodes, edges: []}
  reply: &changed {id: $workflowId, name: Echo, graph: *unjoined}
  calls:
    - {tool: remove_edge, arguments: &edge {workflowId: $workflowId, edgeId: e1}, before: [read a workflow], result: *id}

- name: read a workflow's version
  given: a workflow
  feature: versions
  operation: getWorkflow
  replyHeaders: {ETag: $currentWorkflowVersion}
  reply: *workflow

- name: replace a graph from a stale version
  given: a workflow
  feature: versions
  operation: updateWorkflow
  headers: {If-Match: $staleWorkflowVersion}
  body: *change
  status: 412
  reply: {error: The workflow has changed.}

- name: replace a graph from its current version
  given: a workflow
  feature: versions
  operation: updateWorkflow
  headers: {If-Match: $currentWorkflowVersion}
  body: *change
  reply: *changed
  calls:
    - tool: remove_edge
      arguments: *edge
      before: [read a workflow's version, replace a graph from a stale version, read a workflow's version]
      result: *id

- name: validate a workflow
  given: a workflow
  operation: validateWorkflow
  reply: {valid: true, errors: [], warnings: []}
  exact: [valid]
  calls:
    - {tool: validate_workflow, arguments: *id, before: [read a workflow], result: {valid: true, errors: []}}
