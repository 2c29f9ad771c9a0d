- name: start a run
  given: a workflow
  operation: executeWorkflow
  body: &input {input: {query: notice period}}
  reply: {executionId: exec_1, status: running}
  calls:
    - tool: execute_workflow
      arguments: &start {workflowId: $workflowId, input: {query: notice period}}
      result: {success: true, executionId: exec_1}

- name: start a run beyond a limit
  given: no more runs are allowed
  operation: executeWorkflow
  body: *input
  status: 403
  reply: {error: No more runs are allowed., code: LIMIT_EXCEEDED}
  exact: [code]
  calls:
    - {tool: execute_workflow, arguments: *start, error: LIMIT_EXCEEDED}

- name: read a run
  given: a finished run
  operation: getExecution
  reply: {id: $executionId, workflowId: $workflowId, status: completed, output: {}, nodeStates: {}}
  exact: [status]
  calls:
    - {tool: get_execution_status, arguments: &id {executionId: $executionId}, result: {status: completed}}

- name: follow a run's events
  given: a finished run
  feature: events
  operation: streamExecutionEvents
  events:
    - {event: start, data: {type: start, executionId: $executionId}}
    - {event: node_start, data: {type: node_start, executionId: $executionId, nodeId: ask}}
    - {event: node_complete, data: {type: node_complete, executionId: $executionId, nodeId: ask}}
    - {event: complete, data: {type: complete, executionId: $executionId, status: completed}}
  calls:
    - {get: /stream/$executionId, before: [read a run], shows: '"nodeId":"ask"'}

- name: cancel a run
  given: a running run
  operation: cancelExecution
  reply: {cancelled: true}
  exact: [cancelled]
  calls:
    - {tool: cancel_execution, arguments: *id, result: {cancelled: true}}
