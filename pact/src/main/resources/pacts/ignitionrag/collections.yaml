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

- name: ingest a text
  given: a collection
  operation: ingestDocument
  body: &document {collectionId: $collectionId, filename: rules.md, content: Bicycles are kept in the cellar.}
  reply: &ingested {success: true, chunksCount: 1, documentId: doc_2}
  exact: [success]
  calls:
    - {tool: ingest_document, arguments: *document, result: *ingested}

- name: ingest a file
  given: the collection col_upload
  feature: uploads
  operation: ingestFile
  body: &file
    collectionId: col_upload
    file: {filename: rules.rtf, mediaType: application/rtf, base64: e1xydGYxIEJpY3ljbGVzIGFyZSBrZXB0IGluIHRoZSBjZWxsYXIufQ==}
  reply: *ingested
  exact: [success]
  calls:
    - {tool: ingest_document, arguments: *file, result: *ingested}

- name: list a document's chunks
  given: a collection
  operation: listChunks
  query: {offset: 0, limit: 100, documentId: $documentId}
  reply: &chunks {chunks: [{content: The notice period is three months., documentId: $documentId}], hasMore: false}
  calls:
    - {tool: list_document_chunks, arguments: {collectionId: $collectionId, documentId: $documentId}, result: *chunks}
