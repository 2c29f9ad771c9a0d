- name: list collections
  given: a collection
  operation: listCollections
  reply: [&collection {id: $collectionId, name: Contracts, documentCount: 1}]
  calls:
    - {tool: list_collections, result: {collections: [*collection]}}
    - tool: list_workflow_resources
      after: [list agents, list LLM configs]
      result: {collections: [{id: $collectionId}], agents: [{id: $agentId}]}

- name: change the retrieval settings
  given: a collection
  operation: setRagConfig
  body: &speed
    features:
      hybridSearch: true
      selfQuery: false
      queryRewriting: false
      reranking: false
      queryExpansion: false
      hyde: false
      multiQuery: false
      dynamicFeatureSelection: false
    hybridSearch: {alpha: 0.75}
    reranking: {topN: 5}
  reply: *speed
  calls:
    - {tool: apply_retrieval_preset, arguments: {collectionId: $collectionId, preset: SPEED}, shows: '"alpha":0.75'}
