- name: start an evaluation
  given: a collection
  operation: createEvaluation
  body: &request
    goldenSet: &questions [{query: "What is the notice period?", expectedKeywords: [notice]}]
  reply: {id: $evaluationId, status: queued}
  calls:
    - tool: evaluate_collection
      arguments: &arguments {collectionId: $collectionId, goldenSet: *questions}
      result: {evaluationId: $evaluationId}

- name: start an evaluation while one is running
  given: a running evaluation
  operation: createEvaluation
  body: *request
  status: 409
  reply: {error: An evaluation is in progress., evaluationId: $evaluationId}
  calls:
    - {tool: evaluate_collection, arguments: *arguments, error: CONFLICT, shows: $evaluationId}

- name: list a collection's evaluations
  given: a finished evaluation
  operation: listEvaluations
  reply: &evaluations {evaluations: [{id: $evaluationId, status: completed, score: 100, retrievalHitRate: 1}]}
  calls:
    - {tool: list_collection_evaluations, arguments: {collectionId: $collectionId}, result: *evaluations}

- name: read an evaluation
  given: a finished evaluation
  operation: getEvaluation
  reply: &evaluation
    id: $evaluationId
    status: completed
    result:
      aggregate: {numQuestions: 1, score: 100, retrievalHitRate: 1}
      queries: [{question: {query: "What is the notice period?"}, retrievalHit: true}]
  exact: [status]
  calls:
    - {tool: get_evaluation, arguments: {evaluationId: $evaluationId}, result: *evaluation}
