- name: list LLM configs
  given: an organisation
  operation: listLlmConfigs
  reply: [{id: llm_1, name: Default, model: small}]
  calls:
    - {tool: list_llm_configs, shows: llm_1}

- name: list suggested MCP servers
  given: an organisation
  operation: listMcpCatalog
  reply: [{id: tickets, name: Tickets, url: "https://tickets.example/mcp"}]
  calls:
    - {tool: list_mcp_catalog, shows: tickets.example}

- name: list data connectors
  given: an organisation
  feature: connectors
  operation: listDataConnectors
  reply: [{id: $connectorId, name: Shop}]
  calls:
    - {tool: list_data_connectors, shows: $connectorId}

- name: query a data connector
  given: an organisation
  feature: connectors
  operation: queryDataConnector
  body: {query: $sql, limit: 10}
  reply: &rows {columns: [name], rows: [[Acme]]}
  calls:
    - {tool: query_data_connector, arguments: {connectorId: $connectorId, query: $sql, limit: 10}, result: *rows}
