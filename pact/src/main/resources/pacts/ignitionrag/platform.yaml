- name: list LLM configs
  given: an organisation
  operation: listLlmConfigs
  reply: [{id: llm_1, name: Default, model: small}]
  calls:
    - {tool: list_llm_configs, shows: llm_1}
