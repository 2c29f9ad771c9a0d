# The runtime's own settings. Each section is a list of [name, default, meaning], in Markdown.
# The page of settings is made from it, and lint keeps catalogues from claiming these names.
introduction: |
  Settings are environment variables. A blank value counts as unset, lists are separated by commas, and a switch is
  `true` or `false`. A start with bad settings lists every mistake and stops; `check-config` does the same without serving.

  A *catalogue* is one set of tools with its backend. `<NAME>` stands for its name in upper case, with `_` for `-`: for
  `pet-shop`, `<NAME>_TOOLS_ENABLED` is `PET_SHOP_TOOLS_ENABLED`. A default of "the catalogue's" is in its `catalogue.yaml`.

  Those marked "Standalone only" apply where Charter is the whole process. Inside a Spring application of your own, its
  settings decide the port, logging and metrics.

  Most settings are also Spring properties. A variable is its property's name without `charter.`, in upper snake
  case: `charter.rate-limit.max` is `RATE_LIMIT_MAX`. These differ:

  | Property | Variable |
  |---|---|
  | `charter.environment` | `NODE_ENV` |
  | `charter.standalone.port`, `.host`, `.transport` | `PORT` or `MCP_PORT`, `MCP_HOST`, `MCP_TRANSPORT` |
  | `charter.standalone.catalogue`, `.log-level`, `.metrics-token` | `CATALOGUE`, `LOG_LEVEL`, `METRICS_TOKEN` |
  | `charter.catalogues.<name>.url`, `.token`, `.auth-header` | The catalogue's three under [Backends](#backends) |
  | `charter.catalogues.<name>.credentials.<scheme>`, `.servers.<server>` | `<NAME>_CREDENTIAL_<SCHEME>` and `<NAME>_URL_<SERVER>`, for each scheme and server that the catalogue declares |
  | `charter.catalogues.<name>.oauth.client-id`, `.tls.ca-file` | `<NAME>_OAUTH_CLIENT_ID`, `<NAME>_TLS_CA_FILE`, and so on |
  | `charter.catalogues.<name>.api`, `.platform-mode`, `.tools-enabled`, `.tools-disabled`, `.tool-listing`, `.allowed-users`, `.api-key`, `.user-id` | `<NAME>_PLATFORM_MODE`, and so on |

sections:
  Listening:
    - [NODE_ENV, "", "`production` turns off the development key, and changes the defaults marked below."]
    - [PORT, "`MCP_PORT`", "The port. 0 picks a free one. Standalone only."]
    - [MCP_PORT, "the first served catalogue's", "The port, if `PORT` is unset. Standalone only."]
    - [MCP_HOST, "`127.0.0.1`; `0.0.0.0` in production", "The address to listen on. Standalone only."]
    - [PUBLIC_URL, "", "The URL that clients use, with no path, such as `https://charter.example`. Every advertised URL is built from it. In production it must be https, and it turns OAuth on."]
    - [ALLOWED_HOSTS, "", "Values of `Host` to accept beside loopback and `PUBLIC_URL`'s, or `*`. In production, `Host` is checked only if one of the two is set."]
    - [CORS_ORIGINS, "the catalogue's, and loopback outside production", "The browser origins that may call, or `*`."]
    - [TRUSTED_PROXIES, "", "Addresses or ranges, such as `10.0.0.0/8`, whose forwarding headers name the client's address. Without it, any loopback or private peer is [taken for a proxy](operating/operations.md#limits-by-address)."]
    - [MCP_TRANSPORT, "`http`", "`http` or `stdio`. Standalone only."]

  Stdio:
    - [CATALOGUE, "the first served", "The one catalogue to serve. Standalone only."]
    - [<NAME>_API_KEY, "", "The caller's key, in a catalogue that has organisations, whose backend issues keys, or that takes each user's own key. Standalone only."]
    - [<NAME>_USER_ID, "", "The caller's user id, in any other catalogue. With `<NAME>_ACT_AS=header:<Name>`, also the user whom the local key stands for. Standalone only."]

  Tools:
    - [PLATFORM_MODE, "the catalogue's first mode", "The mode of each catalogue that has modes and names no other variable for them."]
    - [<NAME>_PLATFORM_MODE, "", "Replaces `PLATFORM_MODE` for one catalogue, whose modes may have other names."]
    - [<NAME>_API, "the catalogue's first", "Which of [the backend's APIs](writing-tools/contracts.md#several-apis) to call, for a catalogue that knows several."]
    - [TOOLS_ENABLED, "`default`", "The tools and toolsets to serve. `default` is every toolset that is not opt-in, and `all` is every one."]
    - [<NAME>_TOOLS_ENABLED, "", "Replaces `TOOLS_ENABLED` for one catalogue."]
    - [TOOLS_DISABLED, "", "Tools and toolsets never to serve."]
    - [<NAME>_TOOLS_DISABLED, "", "Adds to `TOOLS_DISABLED` for one catalogue."]
    - [TOOL_LISTING, "the catalogue's", "`all` lists every tool. `search` lists [four that find and call the others](your-api/large-catalogues.md)."]
    - [<NAME>_TOOL_LISTING, "", "Replaces `TOOL_LISTING` for one catalogue."]
    - [READ_ONLY, "`false`", "Serve only the tools that change nothing."]
    - [BACKEND_TIMEOUT, "45000", "Milliseconds to wait for a backend's whole reply, from 100 to 45000."]

  Reaching a backend:
    - [<NAME>_OAUTH_CLIENT_ID, "", "Charter's client at the backend's authorization server. With it, Charter fetches and renews the backend's token; with `<NAME>_ACT_AS=connect` or `exchange`, each user's token."]
    - [<NAME>_OAUTH_CLIENT_SECRET, "", "That client's secret."]
    - [<NAME>_OAUTH_TOKEN_URL, "the catalogue's, if that is on the backend's origin", "Where tokens are issued."]
    - [<NAME>_OAUTH_CLIENT_AUTH, "`basic`", "`basic` sends the id and secret in a Basic header, and `body` in the request's body."]
    - [<NAME>_OAUTH_SCOPES, "the catalogue's", "The scopes to ask for, or `none`."]
    - [<NAME>_TLS_CA_FILE, "", "A PEM file of certificates to trust beside the JVM's own."]
    - [<NAME>_TLS_CERT_FILE, "", "A PEM file with a client certificate, and then its issuers."]
    - [<NAME>_TLS_KEY_FILE, "`<NAME>_TLS_CERT_FILE`", "A PEM file with that certificate's key."]
    - [<NAME>_TLS_KEY_PASSWORD, "", "The password of an encrypted key."]
    - [BACKEND_PROXY, "", "An HTTP proxy for every backend that is not on this machine, such as `http://user:password@proxy:3128`. `HTTPS_PROXY` is not read."]
    - [BACKEND_NO_PROXY, "`NO_PROXY`", "Names, domains, addresses or ranges to reach without that proxy."]
    - [NO_PROXY, "", "The same, if `BACKEND_NO_PROXY` is unset."]

  Acting as the user:
    - [<NAME>_ACT_AS, "the catalogue's, or `service`", "[Whose credential the backend is called with](your-api/acting-as-the-user.md): `service`, `header:<Name>`, `own-key`, `exchange` or `connect`. An imported catalogue needs it in production."]
    - [<NAME>_KEY_CHECK, "the catalogue's", "With `own-key`, the read that checks a user's key, by its `operationId` or its tool's name."]
    - [<NAME>_KEY_USER, "the catalogue's, or the key's hash", "The field of that read's reply that names the user, such as `login` or `/user/id`."]
    - [<NAME>_KEY_SCHEME, "the catalogue's, or as `<NAME>_TOKEN` is sent", "Which of the catalogue's security schemes carries a user's own key."]
    - [<NAME>_OAUTH_AUDIENCE, "", "With `exchange`, what the identity provider calls the backend."]
    - [<NAME>_OAUTH_AUTHORIZE_URL, "", "With `connect`, where a user authorises the server at the backend. It may have a query."]
    - [CONNECTION_SECRET, "generated, outside production and without Redis", "With `connect`, encrypts users' tokens. At least 32 characters."]
    - [CONNECTION_SECRET_PREVIOUS, "", "Still decrypts them while a new secret is rolled out."]

  Callers:
    - [ALLOW_DEV_KEY, "`false`", "Accept `dev-api-key` with a real backend. It never works in production or with `PUBLIC_URL`."]
    - [LOCAL_CLAIMS, "", "The [groups and roles](operating/identity-providers.md#callers-without-a-provider) of the caller on stdio and of the local user, each as `claim=value`."]
    - [JWT_SECRET, "generated, outside production", "Signs access tokens. At least 32 characters."]
    - [JWT_SECRET_PREVIOUS, "", "Still accepted on access tokens while a new secret is rolled out."]
    - [OAUTH_ISSUER, "", "An OpenID provider. Without one, users sign in with a key."]
    - [OAUTH_CLIENT_ID, "", "Charter's client at that provider. With it, Charter [signs users in there](operating/identity-providers.md) and issues its own tokens (a brokered sign-in). Without it, Charter only accepts the provider's tokens."]
    - [OAUTH_CLIENT_SECRET, "", "That client's secret."]
    - [OAUTH_AUDIENCE, "", "Audiences to accept on the provider's tokens, beside the URLs of each catalogue's endpoints."]
    - [OAUTH_ALLOWED_CLIENTS, "any", "The only clients whose tokens from the provider are accepted."]
    - [OAUTH_ALLOWED_TENANTS, "any", "The only values of the tenant claim that are admitted. An issuer that tenants share needs it."]
    - [OAUTH_SCOPE_PREFIX, "", "What the provider puts before the name of each scope, such as `api://charter/`."]
    - [OAUTH_SCOPE_CLAIMS, "`scope,scp`", "The claims of the provider's tokens that hold scopes. The first that has one of the catalogue's decides."]
    - [OAUTH_PROVIDER_PARAMETERS, "", "More parameters for a brokered sign-in at the provider, each as `name=value`. `name=` takes one away."]
    - [OAUTH_PROVIDER_SCOPES, "`openid profile email offline_access`", "The scopes to ask the provider for. `offline_access` is left out if the provider does not advertise it."]
    - [OAUTH_SESSION_HOURS, "24", "How long a brokered sign-in lasts if the provider gives no refresh token."]
    - [OAUTH_USER_CLAIM, "`sub`", "The claim that names the user."]
    - [OAUTH_TENANT_CLAIM, "`org_id`", "The claim that names the organisation."]
    - [OAUTH_SCOPE_TYPE_CLAIM, "", "A claim that, with the value `organization`, lets a user see all of the organisation's things."]
    - [<NAME>_ALLOWED_USERS, "", "The provider's users to admit without asking the backend."]
    - [<NAME>_USER_CLAIMS, "", "[Groups and roles](operating/identity-providers.md#callers-without-a-provider) by user, each as `user claim=value`."]

  Rate limits:
    - [RATE_LIMIT_MAX, "100", "Messages that one caller may send in a window. See [rate limits](operating/operations.md#rate-limits)."]
    - [RATE_LIMIT_WINDOW, "60000", "That window, in milliseconds, from 1000 to 86400000."]
    - [RATE_LIMIT_GLOBAL, "the catalogue's", "Requests a minute from all callers of a catalogue together, on this replica. 0 is no limit."]
    - [RATE_LIMIT_TOOL, "the catalogue's", "Calls a minute by one caller to one tool. 0 is no limit."]
    - [RATE_LIMIT_AI, "the catalogue's", "Calls a minute by one caller to all AI tools together. 0 is no limit."]

  State:
    - [DATA_DIR, "`~/.charter`", "Where the server's own records and any embedded backend's data are kept."]
    - [REDIS_URL, "", "Keeps the server's records and rate limits in Redis, so that replicas share them."]
    - [MESSAGE_MEMORY, "five eighths of the heap standalone; one eighth inside your own application", "The memory that the requests, replies and results in flight may take together, as a size such as `256MB`."]

  Logs and metrics:
    - [LOG_LEVEL, "`info`; `warn` in production", "`debug`, `info`, `warn` or `error`. Standalone only."]
    - [SLOW_REQUEST_MS, "5000", "A call that takes longer is logged as slow."]
    - [OTEL_EXPORTER_OTLP_ENDPOINT, "", "An OTLP/HTTP collector to export spans to, such as `http://collector:4318`."]
    - [METRICS_TOKEN, "", "The Bearer token for `/metrics`. In production or with `PUBLIC_URL`, metrics are off without it. Standalone only."]

  Outbound requests:
    - [OUTBOUND_ALLOWED_HOSTS, "", "Names, addresses or ranges that may be fetched although they are private, loopback or link-local."]
