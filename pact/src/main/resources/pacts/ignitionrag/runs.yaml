- name: start a run
  given: a workflow
  operation: executeWorkflow
  body: &request
    input: &input {query: "What is the notice period?"}
  reply: {executionId: $executionId, status: running}
  calls:
    - tool: execute_workflow
      arguments: &arguments {workflowId: $workflowId, input: *input}
      result: {success: true, executionId: $executionId, status: running}

- name: start a run beyond a limit
  given: no more runs are allowed
  operation: executeWorkflow
  body: *request
  status: 403
  reply: {error: The limit is reached., code: LIMIT_EXCEEDED}
  exact: [code]
  calls:
    - {tool: execute_workflow, arguments: *arguments, error: LIMIT_EXCEEDED}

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

- name: list traces
  given: a finished run
  operation: listTraces
  query: &filter {kind: workflow, limit: 5}
  reply: [&summary {id: $traceId, kind: workflow, status: completed}]
  calls:
    - {tool: list_traces, arguments: *filter, result: {traces: [*summary]}}

- name: read a trace
  given: a finished run
  operation: getTrace
  reply: &trace {id: $traceId, status: completed, spans: [{name: Ask, status: completed}]}
  calls:
    - {tool: get_trace, arguments: {traceId: $traceId}, result: *trace}
