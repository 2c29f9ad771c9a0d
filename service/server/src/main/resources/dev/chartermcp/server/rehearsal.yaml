# What "unpack" serves once, to learn which classes reading a description needs.
openapi: 3.0.3
info: {title: Agents, version: "1"}
paths:
  /agents:
    post:
      operationId: createAgent
      summary: Creates an agent.
      tags: [agents]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Agent"}}}
      responses:
        "204": {description: Created}
  /agents/{agentId}:
    get:
      operationId: getAgent
      summary: Gets an agent.
      tags: [agents]
      parameters:
        - {name: agentId, in: path, required: true, schema: {type: string}}
        - {name: view, in: query, schema: {type: string, enum: [short, full]}}
      responses:
        "200":
          description: The agent
          content: {application/json: {schema: {$ref: "#/components/schemas/Agent"}}}
components:
  schemas:
    Agent:
      type: object
      required: [name]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string, maxLength: 100, description: What it is called.}
        skills: {type: array, items: {type: string}}
