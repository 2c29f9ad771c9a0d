- name: read a key
  given: a stored key
  operation: getMemory
  query: &typed {key: $key, type: auto}
  reply: &content {key: $key, type: string, value: planning the release}
  exact: [value]
  calls:
    - {tool: miadi-get-memory, arguments: *typed, result: *content}

- name: read a key that was never stored
  operation: getMemory
  query: &missing {key: never_stored}
  status: 404
  reply: {error: Key not found.}
  calls:
    - {tool: miadi-get-memory, arguments: *missing, error: NOT_FOUND}

- name: list keys
  given: a stored key
  operation: getMemory
  query: {list: "true", pattern: $key}
  reply: &keys {keys: [$key]}
  calls:
    - {tool: miadi-get-memory, arguments: {list: true, pattern: $key}, result: *keys}

- name: store text
  given: a stored key
  operation: storeMemory
  body: &text {key: $key, value: the release is out, ttl: 60}
  reply: *text
  exact: [value, ttl]
  calls:
    - {tool: miadi-store-memory, arguments: *text, result: *text}

- name: store an object
  given: a stored key
  feature: json values
  operation: storeMemory
  body: &object {key: $key, value: {status: draft}}
  reply: *object
  calls:
    - {tool: miadi-store-memory, arguments: *object, result: *object}

- name: describe a key
  given: a stored key
  operation: getMemoryMeta
  query: &key {key: $key}
  reply: &meta {key: $key, exists: true, ttl: 3600, dataType: string}
  exact: [exists]
  calls:
    - {tool: miadi-get-memory-meta, arguments: *key, after: [view a key], result: *meta}

- name: set when a key expires
  given: a stored key
  operation: updateMemoryTTL
  body: &ttl {key: $key, ttl: 60}
  reply: *ttl
  exact: [ttl]
  calls:
    - {tool: miadi-update-memory-ttl, arguments: *ttl, result: *ttl}

- name: scan keys
  given: a stored key
  operation: scanKeys
  query: &scan {regex: ^$key, limit: 5}
  reply: *keys
  calls:
    - {tool: miadi-scan-keys, arguments: *scan, result: *keys}

- name: gather values
  given: a stored key
  operation: gatherMemoryValues
  query: &gather {pattern: $key, limit: 5, scanLimit: 50}
  reply: &items {items: [{key: $key, value: planning the release}], count: 1}
  exact: [count]
  calls:
    - {tool: miadi-gather-memory-values, arguments: *gather, result: *items}

- name: collect values
  given: a stored key
  operation: collectMemory
  body: *keys
  reply: *items
  exact: [count]
  calls:
    - {tool: miadi-collect-memory, arguments: *keys, result: *items}

- name: view a key
  given: a stored key
  operation: viewKeyContent
  query: *key
  reply: *content
  exact: [value]
  calls:
    - {tool: miadi-view-key-content, arguments: *key, result: *content}

- name: search keys
  given: a stored key
  operation: searchCluster
  query: &term {term: $key}
  reply: *keys
  calls:
    - {tool: miadi-search-cluster, arguments: *term, result: *keys}
