- name: start an evaluation while one is running
  given: a running evaluation
  operation: createEvaluation
  body:
    goldenSet: &questions [{query: "What is the notice period?", expectedKeywords: [notice]}]
  status: 409
  reply: {error: An evaluation is in progress., evaluationId: $evaluationId}
  calls:
    - tool: evaluate_collection
      arguments: {collectionId: $collectionId, goldenSet: *questions}
      error: CONFLICT
      shows: $evaluationId

- name: read an evaluation
  given: a finished evaluation
  operation: getEvaluation
  reply: &evaluation
    id: $evaluationId
    status: completed
    result:
      aggregate: {numQuestions: 1, score: 87.5, retrievalHitRate: 0.5}
      queries: [{question: {query: "What is the notice period?"}, retrievalHit: true}]
  exact: [status]
  calls:
    - {tool: get_evaluation, arguments: {evaluationId: $evaluationId}, result: *evaluation}
