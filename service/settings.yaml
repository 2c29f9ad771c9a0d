# The source of docs/settings.md. Each section is a list of [name, default, meaning], in Markdown.
# A setting that the code reads and this file lacks fails `charter-codegen.jar docs`.
introduction: |
  Settings are environment variables. A blank value counts as unset, lists are separated by commas, and a switch is
  `true` or `false`. A start with bad settings lists every mistake and stops; `check-config` does the same without serving.
  `<NAME>` stands for a catalogue's name in upper case, as in `MIADI_TOOLS_ENABLED`.

sections:
  Listening:
    - [NODE_ENV, "", "`production` turns off the embedded backends and the development key, and changes the defaults marked below."]
    - [PORT, "`MCP_PORT`", "The port. 0 picks a free one."]
    - [MCP_PORT, "the first served catalogue's", "The port, if `PORT` is unset."]
    - [MCP_HOST, "`127.0.0.1`; `0.0.0.0` in production", "The address to listen on."]
    - [PUBLIC_URL, "", "The origin that clients use, with no path. Every advertised URL is built from it. In production it must be https, and it turns OAuth on."]
    - [ALLOWED_HOSTS, "", "Values of `Host` to accept beside loopback and `PUBLIC_URL`'s, or `*`. In production, `Host` is checked only if one of the two is set."]
    - [CORS_ORIGINS, "the catalogue's, and loopback outside production", "The browser origins that may call, or `*`."]
    - [TRUSTED_PROXIES, "", "Addresses or ranges, such as `10.0.0.0/8`, whose forwarding headers name the client's address. Without it, limits take a loopback or private peer's word."]
    - [MCP_TRANSPORT, "`http`", "`http` or `stdio`."]

  Stdio:
    - [CATALOGUE, "the first served", "The one catalogue to serve."]
    - [<NAME>_API_KEY, "", "Who is calling, in a catalogue whose backend issues keys: `IGNITIONRAG_API_KEY`. With an embedded backend it may be left out."]
    - [<NAME>_USER_ID, "", "Who is calling, in any other: `MIADI_USER_ID`. With an embedded backend it may be left out."]

  Tools:
    - [PLATFORM_MODE, "`license`", "`license` or `saas`. SaaS mode hides the tools and fields that choose a model or reach a database."]
    - [<NAME>_PLATFORM_MODE, "", "Replaces `PLATFORM_MODE` for one catalogue, whose modes may have other names."]
    - [TOOLS_ENABLED, "`default`", "The tools and toolsets to serve. `default` is every toolset that is not opt-in, and `all` is every one."]
    - [<NAME>_TOOLS_ENABLED, "", "Replaces `TOOLS_ENABLED` for one catalogue."]
    - [TOOLS_DISABLED, "", "Tools and toolsets never to serve."]
    - [<NAME>_TOOLS_DISABLED, "", "Adds to `TOOLS_DISABLED` for one catalogue."]
    - [MIADI_SHARED_WRITERS, "", "The users whose keys and agents go to Miadi's shared space in place of their own, or `*` for all."]
    - [READ_ONLY, "`false`", "Serve only the tools that change nothing."]
    - [BACKEND_TIMEOUT, "45000", "Milliseconds to wait for a backend's whole reply, from 100 to 45000."]

  Callers:
    - [ALLOW_DEV_KEY, "`false`", "Accept `dev-api-key` with a real backend. It never works in production or with `PUBLIC_URL`."]
    - [JWT_SECRET, "generated, outside production", "Signs access tokens. At least 32 characters."]
    - [JWT_SECRET_PREVIOUS, "", "Still accepted on access tokens while a new secret is rolled out."]
    - [OAUTH_ISSUER, "", "An OpenID provider. Without one, users sign in with a key."]
    - [OAUTH_CLIENT_ID, "", "Charter's client at that provider. With it Charter brokers sign-ins; without it, it only accepts the provider's tokens."]
    - [OAUTH_CLIENT_SECRET, "", "That client's secret."]
    - [OAUTH_AUDIENCE, "", "An audience to accept on the provider's tokens, beside each catalogue's own."]
    - [OAUTH_PROVIDER_SCOPES, "`openid profile email offline_access`", "The scopes to ask the provider for. `offline_access` is left out if the provider does not advertise it."]
    - [OAUTH_SESSION_HOURS, "24", "How long a brokered sign-in lasts if the provider gives no refresh token."]
    - [OAUTH_USER_CLAIM, "`sub`", "The claim that names the user."]
    - [OAUTH_TENANT_CLAIM, "`org_id`", "The claim that names the organisation."]
    - [OAUTH_SCOPE_TYPE_CLAIM, "", "A claim that may give a user the whole organisation's scope."]
    - [<NAME>_ALLOWED_USERS, "", "The provider's users to admit without asking the backend: `MIADI_ALLOWED_USERS`."]

  Rate limits:
    - [RATE_LIMIT_MAX, "100", "Requests that one caller may make in a window."]
    - [RATE_LIMIT_WINDOW, "60000", "That window, in milliseconds."]
    - [RATE_LIMIT_GLOBAL, "the catalogue's", "Requests a minute from all callers together, on this instance. 0 is no limit."]
    - [RATE_LIMIT_TOOL, "the catalogue's", "Calls a minute by one caller to one tool. 0 is no limit."]
    - [RATE_LIMIT_AI, "the catalogue's", "Calls a minute by one caller to all AI tools together. 0 is no limit."]

  State:
    - [DATA_DIR, "`~/.charter`", "Where the server's own records and the embedded backends' data are kept."]
    - [REDIS_URL, "", "Keeps the server's records and rate limits in Redis, so that replicas share them."]

  Logs and metrics:
    - [LOG_LEVEL, "`info`; `warn` in production", "`debug`, `info`, `warn` or `error`."]
    - [SLOW_REQUEST_MS, "5000", "A call that takes longer is logged as slow."]
    - [OTEL_EXPORTER_OTLP_ENDPOINT, "", "An OTLP/HTTP collector to export spans to, such as `http://collector:4318`."]
    - [METRICS_TOKEN, "", "The Bearer token for `/metrics`. In production or with `PUBLIC_URL`, metrics are off without it."]

  Outbound requests:
    - [OUTBOUND_ALLOWED_HOSTS, "", "Names, addresses or ranges that may be fetched although they are private, loopback or link-local."]

  Embedded backends:
    - [LLM_BASE_URL, "", "An OpenAI-compatible endpoint: what precedes `/chat/completions`."]
    - [LLM_MODEL, "", "The default model. Required with `LLM_BASE_URL`."]
    - [LLM_API_KEY, "", "Sent to that endpoint as a Bearer token."]
    - [LLM_TIMEOUT_SECONDS, "120", "How long one answer may take."]
    - [SEARXNG_URL, "", "A SearXNG instance, for web search."]
    - [RESOURCES_FILE, "`DATA_DIR/ignitionrag/resources.json`", "Further models, suggested MCP servers and databases."]
    - [MIADI_USER_ACCESS, "", "The users whom the embedded Miadi admits without a key, as `ann=write,bob=read`."]
    - [MIADI_WEBHOOK_SECRET, "", "The GitHub webhook's secret. Without it every delivery is refused."]
