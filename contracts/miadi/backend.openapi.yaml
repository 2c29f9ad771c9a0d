openapi: 3.1.0
info:
  title: Miadi API
  version: 1.0.0
  description: >-
    What Charter asks of a Miadi backend: the 26 operations of the published API, version 3.1.3, and getUserAccess,
    which is Charter's own. Requests are as strict as the published ones or stricter, except where an operation says
    otherwise. The token does not tell users apart, so Charter puts a prefix before each user's keys and agents.

security:
  - token: []

paths:
  /api/memory:
    get:
      operationId: getMemory
      tags: [Memory]
      summary: Read a key, or list keys
      description: >-
        Listing needs the writer token.
      parameters:
        - {name: key, in: query, schema: {$ref: "shapes/StoredName.json#/properties/key"}}
        - {name: list, in: query, schema: {type: string, enum: ["true", "false"]}}
        - {name: pattern, in: query, schema: {$ref: "shapes/StoredName.json#/properties/pattern"}}
        - {name: type, in: query, schema: {type: string, enum: [auto, string, hash, list, set, zset]}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/MemoryLookup.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      operationId: storeMemory
      tags: [Memory]
      summary: Store a value
      description: >-
        Version 3.1.3 of the published API types "value" as a string; a later revision takes any JSON.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/StoreMemoryRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/StoredMemory.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}

  /api/memory/meta:
    get:
      operationId: getMemoryMeta
      tags: [Memory]
      summary: Describe a key
      parameters:
        - {name: key, in: query, required: true, schema: {$ref: "shapes/StoredName.json#/properties/key"}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/MemoryMeta.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/memory/ttl:
    post:
      operationId: updateMemoryTTL
      tags: [Memory]
      summary: Set when a key expires
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/MemoryTtlRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/MemoryTtl.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/scan:
    get:
      operationId: scanKeys
      tags: [Memory]
      summary: Find keys by glob or regular expression
      description: >-
        "regex" needs the writer token.
      parameters:
        - {name: pattern, in: query, schema: {$ref: "shapes/StoredName.json#/properties/pattern"}}
        - {name: regex, in: query, schema: {$ref: "shapes/KeyFilter.json#/properties/regex"}}
        - {name: limit, in: query, schema: {$ref: "shapes/KeyFilter.json#/properties/limit"}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/KeyList.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}

  /api/gather-memory:
    get:
      operationId: gatherMemoryValues
      tags: [Memory]
      summary: Read the keys that match
      description: >-
        "regex" needs the writer token.
      parameters:
        - {name: pattern, in: query, schema: {$ref: "shapes/StoredName.json#/properties/pattern"}}
        - {name: regex, in: query, schema: {$ref: "shapes/KeyFilter.json#/properties/regex"}}
        - {name: limit, in: query, schema: {$ref: "shapes/KeyFilter.json#/properties/limit"}}
        - {name: scanLimit, in: query, schema: {$ref: "shapes/KeyFilter.json#/properties/limit"}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/MemoryItems.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}

  /api/collect-memory:
    post:
      operationId: collectMemory
      tags: [Memory]
      summary: Read the named keys
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/CollectMemoryRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/MemoryItems.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}

  /api/cluster/view-key:
    get:
      operationId: viewKeyContent
      tags: [Memory]
      summary: Read a key with its type
      parameters:
        - {name: key, in: query, required: true, schema: {$ref: "shapes/StoredName.json#/properties/key"}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/MemoryContent.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/cluster/search:
    get:
      operationId: searchCluster
      tags: [Memory]
      summary: Find keys by a word
      parameters:
        - {name: term, in: query, required: true, schema: {$ref: "shapes/MemoryItem.json#/properties/key"}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/KeyList.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}

  /api/session/start:
    post:
      operationId: startSession
      tags: [Sessions]
      summary: Start a session
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/StartSessionRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/SessionState.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/session/current:
    get:
      operationId: getCurrentSession
      tags: [Sessions]
      summary: Read a session
      description: >-
        It updates lastActivity. No session route checks who is asking, so Charter reads "userId" here first.
      parameters:
        - {name: sessionId, in: query, required: true, schema: {$ref: "shapes/Session.json#/properties/id"}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/SessionState.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/session/switch-mode:
    put:
      operationId: switchMode
      tags: [Sessions]
      summary: Change a session's mode
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/SwitchModeRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/SessionState.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/session/switch-persona:
    put:
      operationId: switchPersona
      tags: [Sessions]
      summary: Change a session's persona
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/SwitchPersonaRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/SessionState.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/session/end:
    delete:
      operationId: endSession
      tags: [Sessions]
      summary: End a session
      parameters:
        - {name: sessionId, in: query, required: true, schema: {$ref: "shapes/Session.json#/properties/id"}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/SessionEnd.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/session/list:
    get:
      operationId: listSessions
      tags: [Sessions]
      summary: List a user's sessions
      parameters:
        - {name: userId, in: query, schema: {$ref: "shapes/Session.json#/properties/userId"}}
        - {name: limit, in: query, schema: {$ref: "shapes/SessionList.json#/properties/limit"}}
        - {name: offset, in: query, schema: {$ref: "shapes/SessionList.json#/properties/offset"}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/SessionList.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}

  /api/capabilities/resolve:
    post:
      operationId: resolveCapabilities
      tags: [Capabilities]
      summary: Work out what a persona can do in a mode
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/ResolveCapabilitiesRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/CapabilityList.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/cues/detect:
    post:
      operationId: detectCues
      tags: [Capabilities]
      summary: Find requests for a mode or persona in a text
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/DetectCuesRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/CueReport.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}

  /api/agent-info:
    get:
      operationId: getAgentInfo
      tags: [Capabilities]
      summary: List the personas, modes and capabilities
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/AgentInfo.json}
        "401": {$ref: "#/components/responses/Unauthorized"}

  /api/openai:
    post:
      operationId: openaiRequest
      tags: [Ai]
      summary: Ask an OpenAI model
      description: >-
        With "stream": true the reply is server-sent events, whose form is not published. Charter reads each as a piece
        of an AiAnswer, as an OpenAI chat delta, or as text, until "[DONE]" or the end of the stream. An event that is
        named "error" or has that field fails the call.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/OpenaiRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/AiAnswer.json}
            text/event-stream:
              schema: {type: string}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/ai:
    post:
      operationId: aiRequest
      tags: [Ai]
      summary: Ask the configured model
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/AiRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/AiAnswer.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/workflow/agent-notify:
    post:
      operationId: registerAgent
      tags: [Workflow]
      summary: Subscribe an agent to GitHub events
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/RegisterAgentRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/AgentRegistration.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    get:
      operationId: getAgentEvents
      tags: [Workflow]
      summary: Fetch an agent's GitHub events
      description: >-
        The published API does not say whether this consumes them.
      parameters:
        - {name: agentId, in: query, required: true, schema: {$ref: "shapes/StoredName.json#/properties/agentId"}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/AgentEvents.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/workflow/howto:
    get:
      operationId: getWorkflowHowto
      tags: [Workflow]
      summary: Read a guide, or list the guides
      parameters:
        - {name: topic, in: query, schema: {$ref: "shapes/Howto.json#/properties/topic"}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Howto.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/forge-state:
    get:
      operationId: getForgeState
      tags: [Forge]
      summary: Say whether the forge is open
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/ForgeState.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      operationId: updateForgeState
      tags: [Forge]
      summary: Open or close the forge
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/ForgeStateRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/ForgeState.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}

  /api/glyph-map:
    get:
      operationId: getGlyphMap
      tags: [Forge]
      summary: List the glyphs
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/GlyphMap.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/users/{userId}/access:
    get:
      operationId: getUserAccess
      tags: [Users]
      summary: Say whether a user may use Miadi
      description: >-
        The published API lacks this route, and no tool uses it. Charter asks it about a user who signs in without a key
        and is not in MIADI_ALLOWED_USERS. An unknown user is a 200 with "allowed": false.
      parameters:
        - {name: userId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/UserAccess.json}
        "401": {$ref: "#/components/responses/Unauthorized"}

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: EH_TOKEN. With the published API's reader token, only plain reads work.

  responses:
    BadRequest:
      description: The request cannot be carried out as it is
      content:
        application/json:
          schema: {$ref: shapes/ApiError.json}
    Unauthorized:
      description: The token is missing or wrong
      content:
        application/json:
          schema: {$ref: shapes/ApiError.json}
    Forbidden:
      description: It needs the writer token
      content:
        application/json:
          schema: {$ref: shapes/ApiError.json}
    NotFound:
      description: No such key, session, persona, mode, model or agent
      content:
        application/json:
          schema: {$ref: shapes/ApiError.json}
