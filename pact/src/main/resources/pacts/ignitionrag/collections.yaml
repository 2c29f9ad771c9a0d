- name: list collections
  given: a collection
  operation: listCollections
  reply: [&collection {id: $collectionId, name: Contracts, documentCount: 1}]
  calls:
    - {tool: list_collections, result: {collections: [*collection]}}
    - tool: list_workflow_resources
      after: [list agents, list LLM configs]
      result: {collections: [{id: $collectionId}], agents: [{id: $agentId}]}

- name: create a collection
  given: an organisation
  operation: createCollection
  body: &new {name: Contracts, description: Signed supplier contracts}
  reply: *collection
  calls:
    - {tool: create_collection, arguments: *new, result: {collectionId: $collectionId}}

- name: choose a chunking strategy
  given: a collection
  operation: updateCollection
  body: {defaultChunkingStrategy: legal-article}
  reply: *collection
  calls:
    - tool: set_chunking_strategy
      arguments: {collectionId: $collectionId, strategy: legal-article}
      result: {collectionId: $collectionId}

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

- name: ingest a document
  given: a collection
  operation: ingestDocument
  body: &document {collectionId: $collectionId, filename: rules.md, content: Bicycles are kept in the cellar.}
  reply: &ingested {success: true, chunksCount: 1, documentId: doc_1}
  exact: [success]
  calls:
    - {tool: ingest_document, arguments: *document, result: *ingested}

- name: ingest a web page
  given: a collection
  operation: ingestUrl
  body: &page {collectionId: $collectionId, url: $pageUrl}
  reply: *ingested
  exact: [success]
  calls:
    - {tool: ingest_url, arguments: *page, result: *ingested}

- name: list a collection's documents
  given: a collection
  operation: listDocuments
  reply: &documents {documents: [{id: doc_1, filename: lease.md, chunksCount: 1}]}
  calls:
    - {tool: list_collection_documents, arguments: {collectionId: $collectionId}, result: *documents}

- name: read a quality report
  given: a collection
  operation: getQualityReport
  reply: &report {totalDocuments: 1, chunking: {totalChunks: 1}, warnings: {total: 0}}
  calls:
    - {tool: get_ingestion_quality_report, arguments: {collectionId: $collectionId}, result: *report}

- name: search a collection
  given: a collection
  operation: searchCollection
  query: {q: notice period, limit: 3}
  reply: &found {results: [{content: The notice period is three months., score: 0.9, source: lease.md}]}
  calls:
    - {tool: search_collection, arguments: {collectionId: $collectionId, query: notice period, limit: 3}, result: *found}
