openapi: 3.1.0
info: {title: Forge, version: "1"}
security: [{key: []}, {login: []}, {sudo: []}]
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: Authorization, description: 'Tokens must be prepended with "token" and a space.'}
    login: {type: http, scheme: basic}
    sudo: {type: apiKey, in: query, name: api_key}
  responses:
    Thing:
      description: The thing
      content:
        application/json:
          schema: {type: object, properties: {login: {type: string}, teams: {type: array, items: {type: string}}}}
paths:
  /user:
    get:
      operationId: getUser
      summary: Says who is calling
      responses: {"200": {$ref: "#/components/responses/Thing"}}
  /things:
    get:
      operationId: listThings
      summary: Lists things
      parameters:
        - {name: SUDO, in: header, required: true, schema: {type: string}}
        - {name: sudo, in: query, schema: {type: string}}
        - {name: filter, in: query, style: form, explode: true, schema: {type: object, additionalProperties: {type: string}}}
        - {name: q, in: query, allowReserved: true, schema: {type: string}}
      responses: {"200": {$ref: "#/components/responses/Thing"}}
    post:
      operationId: createThing
      summary: Creates a thing
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema: {type: object, additionalProperties: {type: string}}
      responses: {"200": {$ref: "#/components/responses/Thing"}}
    put:
      operationId: replaceThing
      summary: Replaces a thing
      requestBody:
        content:
          multipart/form-data:
            schema: {type: object, additionalProperties: {type: string}}
      responses: {"200": {$ref: "#/components/responses/Thing"}}
  /search:
    get:
      operationId: search
      summary: Finds things
      parameters:
        - {name: filter, in: query, style: form, explode: true, schema: {type: object, additionalProperties: {type: string}}}
      responses: {"200": {$ref: "#/components/responses/Thing"}}
  /files:
    post:
      operationId: uploadFile
      summary: Uploads a file
      requestBody:
        content:
          "*/*":
            schema: {type: string, format: binary}
      responses: {"200": {$ref: "#/components/responses/Thing"}}
