# What this repository's catalogues and embedded backends add to runtime/settings.yaml, in the same form.
# A setting that the code reads and both files lack fails `charter-codegen.jar docs`.
introduction: |
  `NODE_ENV=production` also turns off the embedded backends, `charter.jar`'s stand-ins for IgnitionRAG and Miadi. With one of those, stdio needs neither
  `IGNITIONRAG_API_KEY` nor `MIADI_USER_ID`. IgnitionRAG's `saas` mode hides the tools and fields that choose a model or
  reach a database.

sections:
  Tools:
    - [MIADI_SHARED_WRITERS, "", "The users whose keys and agents go to [Miadi's shared space](ignitionrag-and-miadi/miadi.md#what-users-share) in place of their own, or `*` for all."]

  Embedded backends:
    - [LLM_BASE_URL, "", "An OpenAI-compatible endpoint: what precedes `/chat/completions`."]
    - [LLM_MODEL, "", "The default model. Required with `LLM_BASE_URL`."]
    - [LLM_API_KEY, "", "Sent to that endpoint as a Bearer token."]
    - [LLM_TIMEOUT_SECONDS, "120", "How long one answer may take."]
    - [SEARXNG_URL, "", "A SearXNG instance, for web search."]
    - [RESOURCES_FILE, "`DATA_DIR/ignitionrag/resources.json`", "Further models, suggested MCP servers and databases."]
    - [MIADI_USER_ACCESS, "", "The users whom the embedded Miadi admits without a key, as `ann=write,bob=read`."]
    - [MIADI_WEBHOOK_SECRET, "", "The GitHub webhook's secret. Without it every delivery is refused."]
