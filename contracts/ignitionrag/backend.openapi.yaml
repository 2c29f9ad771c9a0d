openapi: 3.1.0
info:
  title: IgnitionRAG internal MCP API
  version: 1.1.0
  description: >-
    What Charter asks of an IgnitionRAG backend. Routes and shapes mirror the platform's public API where it has them.
    Every request carries the service key and, apart from validateKey and getHealth, the caller's scope. An id outside
    that scope gets the same 404 as one that does not exist.

security:
  - {serviceKey: [], organizationId: [], userId: [], scopeType: []}

paths:
  /health:
    get:
      operationId: getHealth
      tags: [Health]
      summary: Say whether the backend can serve
      security: []
      responses:
        "200":
          description: It can
          content:
            application/json:
              schema: {$ref: shapes/Health.json}

  /api/internal/mcp/execute/validate-key:
    post:
      operationId: validateKey
      tags: [Keys]
      summary: Say whose a client key is
      description: >-
        A bad or expired key is a 401 with the code INVALID_API_KEY, or a 200 with "valid": false. A bad service key
        is a 401 with the code INVALID_SERVICE_KEY. A key without the right to use MCP is a 403.
      security:
        - serviceKey: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/ValidateKeyRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/KeyValidation.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}

  /api/internal/mcp/collections:
    get:
      operationId: listCollections
      tags: [Collections]
      summary: List collections
      parameters:
        - {name: includeShared, in: query, schema: {type: boolean}}
        - {name: includePublic, in: query, schema: {type: boolean}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: array, items: {$ref: shapes/DocumentCollection.json}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
    post:
      operationId: createCollection
      tags: [Collections]
      summary: Create a collection
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/CreateCollectionRequest.json}
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema: {$ref: shapes/DocumentCollection.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}

  /api/internal/mcp/collections/{collectionId}:
    patch:
      operationId: updateCollection
      tags: [Collections]
      summary: Change a collection
      parameters:
        - {name: collectionId, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/UpdateCollectionRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/DocumentCollection.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      operationId: deleteCollection
      tags: [Collections]
      summary: Delete a collection with its documents and evaluations
      parameters:
        - {name: collectionId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Deletion.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/collections/{collectionId}/documents:
    get:
      operationId: listDocuments
      tags: [Collections]
      summary: List a collection's documents
      parameters:
        - {name: collectionId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/DocumentList.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/collections/{collectionId}/documents/{documentId}:
    delete:
      operationId: deleteDocument
      tags: [Documents]
      summary: Delete a document
      parameters:
        - {name: collectionId, in: path, required: true, schema: {type: string}}
        - {name: documentId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Deletion.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/collections/{collectionId}/chunks:
    get:
      operationId: listChunks
      tags: [Documents]
      summary: List a collection's passages
      parameters:
        - {name: collectionId, in: path, required: true, schema: {type: string}}
        - {name: offset, in: query, schema: {type: integer, minimum: 0}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100}}
        - name: documentId
          in: query
          description: Only this document's. A backend may ignore it.
          schema: {type: string}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/ChunkList.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/collections/{collectionId}/quality-report:
    get:
      operationId: getQualityReport
      tags: [Collections]
      summary: Sum up how the documents were ingested
      parameters:
        - {name: collectionId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/QualityReport.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/collections/{collectionId}/rag-config:
    put:
      operationId: setRagConfig
      tags: [Collections]
      summary: Merge settings into the retrieval config, and return all of it
      parameters:
        - {name: collectionId, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/RagConfig.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/RagConfig.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/collections/{collectionId}/search:
    get:
      operationId: searchCollection
      tags: [Search]
      summary: Find the passages closest to a query
      parameters:
        - {name: collectionId, in: path, required: true, schema: {type: string}}
        - {name: q, in: query, required: true, schema: {type: string, minLength: 1}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 50}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/SearchResults.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/ingest/document:
    post:
      operationId: ingestDocument
      tags: [Ingestion]
      summary: Split and index a text
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/IngestDocumentRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Ingestion.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/ingest/file:
    post:
      operationId: ingestFile
      tags: [Ingestion]
      summary: Read, split and index a file
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [collectionId, file]
              properties:
                collectionId: {type: string}
                file: {type: string, format: binary}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Ingestion.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/ingest/url:
    post:
      operationId: ingestUrl
      tags: [Ingestion]
      summary: Fetch, split and index a page
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/IngestUrlRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Ingestion.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/collections/{collectionId}/evaluations:
    get:
      operationId: listEvaluations
      tags: [Evaluations]
      summary: List a collection's evaluations
      parameters:
        - {name: collectionId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/EvaluationList.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      operationId: createEvaluation
      tags: [Evaluations]
      summary: Start an evaluation
      description: >-
        While another run is in progress the answer is a 409 whose body also has that run's "evaluationId".
      parameters:
        - {name: collectionId, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/CreateEvaluationRequest.json}
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema: {$ref: shapes/Evaluation.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}

  /api/internal/mcp/evaluations/{evaluationId}:
    get:
      operationId: getEvaluation
      tags: [Evaluations]
      summary: Read an evaluation
      parameters:
        - {name: evaluationId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/EvaluationDetail.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/agents:
    get:
      operationId: listAgents
      tags: [Agents]
      summary: List agents
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: array, items: {$ref: shapes/Agent.json}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
    post:
      operationId: createAgent
      tags: [Agents]
      summary: Create an agent
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/CreateAgentRequest.json}
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema: {$ref: shapes/Agent.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/agents/{agentId}:
    get:
      operationId: getAgent
      tags: [Agents]
      summary: Read an agent, with the tokens of its MCP servers
      parameters:
        - {name: agentId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: shapes/Agent.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      operationId: updateAgent
      tags: [Agents]
      summary: Change an agent
      parameters:
        - {name: agentId, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/IfMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/UpdateAgentRequest.json}
      responses:
        "200":
          description: OK
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: shapes/Agent.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "412": {$ref: "#/components/responses/VersionMismatch"}
    delete:
      operationId: deleteAgent
      tags: [Agents]
      summary: Delete an agent, and take it from the agents that delegate to it
      parameters:
        - {name: agentId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Deletion.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/agents/{agentId}/chat/stream:
    post:
      operationId: streamChat
      tags: [Chat]
      summary: Ask an agent
      description: >-
        Server-sent events, in order, with the kind on the "event:" line. "chunk" holds a piece of the answer as a
        JSON string, as {content} or as bare text; "sources" an array of Passage; "tool_call" and "tool_result" a
        ChatToolCall; "deep_status", "deep_task" and "deep_finding" an object, whose "message" is shown as progress;
        "deep_synthesis" the final answer as {content} or {result}. Those four may come without "deep_". The stream ends
        with "done", which may hold {cutOff, warnings}, or with "error" holding an ApiError, {message} or text. Other kinds are ignored.
      parameters:
        - {name: agentId, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/ChatRequest.json}
      responses:
        "200":
          description: The events
          content:
            text/event-stream:
              schema: {type: string}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/agents/{agentId}/chats:
    post:
      operationId: startChat
      tags: [Chat]
      summary: Ask an agent, and answer at once
      parameters:
        - {name: agentId, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/ChatRequest.json}
      responses:
        "202":
          description: Started
          content:
            application/json:
              schema: {$ref: shapes/ChatRun.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/chats/{chatId}:
    get:
      operationId: getChat
      tags: [Chat]
      summary: Read a chat that startChat began
      parameters:
        - {name: chatId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/ChatRun.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      operationId: cancelChat
      tags: [Chat]
      summary: Stop a chat; one that has ended stays as it is
      parameters:
        - {name: chatId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/ChatRun.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/agents/skills:
    get:
      operationId: listSkills
      tags: [Skills]
      summary: List skills
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: array, items: {$ref: shapes/Skill.json}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
    post:
      operationId: createSkill
      tags: [Skills]
      summary: Create a skill
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/CreateSkillRequest.json}
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema: {$ref: shapes/Skill.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}

  /api/internal/mcp/agents/skills/{skillId}:
    get:
      operationId: getSkill
      tags: [Skills]
      summary: Read a skill
      parameters:
        - {name: skillId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: shapes/Skill.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      operationId: updateSkill
      tags: [Skills]
      summary: Change a skill
      parameters:
        - {name: skillId, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/IfMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/UpdateSkillRequest.json}
      responses:
        "200":
          description: OK
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: shapes/Skill.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "412": {$ref: "#/components/responses/VersionMismatch"}
    delete:
      operationId: deleteSkill
      tags: [Skills]
      summary: Delete a skill, and unbind it from every agent
      parameters:
        - {name: skillId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Deletion.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/mcp-catalog:
    get:
      operationId: listMcpCatalog
      tags: [McpCatalog]
      summary: List the MCP servers that the platform suggests
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: array, items: {$ref: shapes/McpCatalogEntry.json}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}

  /api/internal/mcp/llm-configs:
    get:
      operationId: listLlmConfigs
      tags: [LlmConfigs]
      summary: List LLM configurations, without their keys
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: array, items: {$ref: shapes/LlmConfig.json}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}

  /api/internal/mcp/workflows:
    get:
      operationId: listWorkflows
      tags: [Workflows]
      summary: List workflows
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: array, items: {$ref: shapes/WorkflowSummary.json}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
    post:
      operationId: createWorkflow
      tags: [Workflows]
      summary: Create a workflow, with an empty graph unless one is given
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/CreateWorkflowRequest.json}
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema: {$ref: shapes/Workflow.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/workflows/{workflowId}:
    get:
      operationId: getWorkflow
      tags: [Workflows]
      summary: Read a workflow
      parameters:
        - {name: workflowId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: shapes/Workflow.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      operationId: updateWorkflow
      tags: [Workflows]
      summary: Change a workflow
      parameters:
        - {name: workflowId, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/IfMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/UpdateWorkflowRequest.json}
      responses:
        "200":
          description: OK
          headers:
            ETag: {$ref: "#/components/headers/ETag"}
          content:
            application/json:
              schema: {$ref: shapes/Workflow.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "412": {$ref: "#/components/responses/VersionMismatch"}
    delete:
      operationId: deleteWorkflow
      tags: [Workflows]
      summary: Delete a workflow
      parameters:
        - {name: workflowId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Deletion.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/workflows/{workflowId}/validate:
    post:
      operationId: validateWorkflow
      tags: [Workflows]
      summary: Check a workflow, and change nothing
      parameters:
        - {name: workflowId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Validation.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/workflows/{workflowId}/execute:
    post:
      operationId: executeWorkflow
      tags: [Executions]
      summary: Start a run, and answer at once
      description: >-
        The public API answers only when the run has ended, with a 200 and its output or error.
        A graph that cannot run is a 400 with the code WORKFLOW_INVALID, whose "details" is a Validation.
      parameters:
        - {name: workflowId, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/ExecuteRequest.json}
      responses:
        "202":
          description: Started
          content:
            application/json:
              schema: {$ref: shapes/ExecutionStart.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/workflows/{workflowId}/executions:
    get:
      operationId: listExecutions
      tags: [Executions]
      summary: List a workflow's runs, newest first
      description: Without a limit there are at most 20. A run may come without its input, output and node states.
      parameters:
        - {name: workflowId, in: path, required: true, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: array, items: {$ref: shapes/Execution.json}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/workflows/executions/{executionId}:
    get:
      operationId: getExecution
      tags: [Executions]
      summary: Read a run
      parameters:
        - {name: executionId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Execution.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      operationId: cancelExecution
      tags: [Executions]
      summary: Stop a run
      parameters:
        - {name: executionId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Cancellation.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/workflows/executions/{executionId}/events:
    get:
      operationId: streamExecutionEvents
      tags: [Executions]
      summary: Replay a run's events, then follow it
      description: >-
        Server-sent events named start, node_start, token, node_output, node_complete, complete and error, each
        holding an ExecutionEvent. The stream ends after "complete" or "error"; a cancelled run ends with "error" and
        the status cancelled. A backend may leave this route out, and Charter then polls getExecution.
      parameters:
        - {name: executionId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: The events
          content:
            text/event-stream:
              schema: {type: string}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/widgets:
    get:
      operationId: listWidgets
      tags: [Widgets]
      summary: List widgets
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: array, items: {$ref: shapes/Widget.json}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
    post:
      operationId: createWidget
      tags: [Widgets]
      summary: Create a widget
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/CreateWidgetRequest.json}
      responses:
        "201":
          description: Created
          content:
            application/json:
              schema: {$ref: shapes/Widget.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/widgets/{widgetId}:
    get:
      operationId: getWidget
      tags: [Widgets]
      summary: Read a widget
      parameters:
        - {name: widgetId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Widget.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      operationId: updateWidget
      tags: [Widgets]
      summary: Change a widget
      parameters:
        - {name: widgetId, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/UpdateWidgetRequest.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Widget.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
    delete:
      operationId: deleteWidget
      tags: [Widgets]
      summary: Delete a widget
      parameters:
        - {name: widgetId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Deletion.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/widgets/{widgetId}/regenerate-key:
    post:
      operationId: regenerateWidgetKey
      tags: [Widgets]
      summary: Replace a widget's key
      parameters:
        - {name: widgetId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Widget.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/widgets/{widgetId}/analytics:
    get:
      operationId: getWidgetAnalytics
      tags: [Widgets]
      summary: Count a widget's use
      parameters:
        - {name: widgetId, in: path, required: true, schema: {type: string}}
        - {name: days, in: query, schema: {type: integer, minimum: 1, maximum: 365}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/WidgetAnalytics.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/traces:
    get:
      operationId: listTraces
      tags: [Traces]
      summary: List traces, newest first
      description: >-
        Each filter narrows the list, and an id that matches nothing gives an empty one. Without a limit there are at
        most 20.
      parameters:
        - {name: kind, in: query, schema: {type: string}}
        - {name: status, in: query, schema: {type: string}}
        - {name: workflowId, in: query, schema: {type: string}}
        - {name: agentId, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: array, items: {$ref: shapes/TraceSummary.json}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}

  /api/internal/mcp/traces/{traceId}:
    get:
      operationId: getTrace
      tags: [Traces]
      summary: Read a trace
      parameters:
        - {name: traceId, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/Trace.json}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

  /api/internal/mcp/data-connectors:
    get:
      operationId: listDataConnectors
      tags: [DataConnectors]
      summary: List data connectors
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: array, items: {$ref: shapes/DataConnector.json}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}

  /api/internal/mcp/data-connectors/{connectorId}/query:
    post:
      operationId: queryDataConnector
      tags: [DataConnectors]
      summary: Run a read-only query
      parameters:
        - {name: connectorId, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: shapes/ConnectorQuery.json}
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {$ref: shapes/ConnectorRows.json}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}

components:
  securitySchemes:
    serviceKey:
      type: http
      scheme: bearer
      description: MCP_API_KEY, or the same value in the header that BACKEND_AUTH_HEADER names.
    organizationId: {type: apiKey, in: header, name: X-MCP-Organization-Id}
    userId: {type: apiKey, in: header, name: X-MCP-User-Id}
    scopeType:
      type: apiKey
      in: header
      name: X-MCP-Scope-Type
      description: With "user", only that user's data is visible; with "organization", the whole organisation's.

  parameters:
    IfMatch:
      name: If-Match
      in: header
      description: The ETag that the change was based on. Without it the write is unconditional.
      schema: {type: string}

  headers:
    ETag:
      description: The resource's version. A backend without versions leaves it out.
      schema: {type: string}

  # The data of server-sent events, which no reply schema can name.
  schemas:
    ChatToolCall: {$ref: shapes/ChatToolCall.json}
    ExecutionEvent: {$ref: shapes/ExecutionEvent.json}

  responses:
    BadRequest:
      description: The request cannot be carried out as it is, and nothing was written
      content:
        application/json:
          schema: {$ref: shapes/ApiError.json}
    Unauthorized:
      description: The key is missing or wrong
      content:
        application/json:
          schema: {$ref: shapes/ApiError.json}
    Forbidden:
      description: A plan, limit or right refuses it (FEATURE_NOT_AVAILABLE, FEATURE_DISABLED, LIMIT_EXCEEDED, FORBIDDEN)
      content:
        application/json:
          schema: {$ref: shapes/ApiError.json}
    NotFound:
      description: No such id in this scope (NOT_FOUND)
      content:
        application/json:
          schema: {$ref: shapes/ApiError.json}
    Conflict:
      description: Something else is in progress (CONFLICT)
      content:
        application/json:
          schema: {$ref: shapes/ApiError.json}
    VersionMismatch:
      description: The resource has changed since the ETag in If-Match (VERSION_MISMATCH)
      content:
        application/json:
          schema: {$ref: shapes/ApiError.json}
