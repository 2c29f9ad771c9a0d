openapi: 3.0.3
info: {title: Shop, version: "1"}
paths:
  /pets:
    get:
      operationId: listPets
      tags: [pets]
      summary: List pets
      parameters:
        - {name: limit, in: query, description: How many., schema: {type: integer, maximum: 100}}
        - {name: status, in: query, schema: {type: string, enum: [new, sold]}}
      responses:
        200: {description: OK, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Pet"}}}}}
    post:
      operationId: addPet
      tags: [pets]
      summary: Add a pet
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewPet"}}}}
      responses:
        201: {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
  /pets/{petId}:
    get:
      operationId: getPet
      tags: [pets]
      summary: Read a pet
      parameters:
        - {name: petId, in: path, required: true, description: The pet., schema: {type: string}}
      responses:
        200: {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Pet"}}}}
  /orders:
    get:
      operationId: getOrder
      tags: [orders]
      summary: Read the order
      responses:
        200: {description: OK, content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}}
components:
  schemas:
    NewPet:
      type: object
      required: [name]
      properties:
        name: {type: string, description: What it answers to.}
        colour: {type: string}
    Pet:
      type: object
      properties:
        name: {type: string}
        age: {type: integer}
        owner: {$ref: "#/components/schemas/Owner"}
    Owner:
      type: object
      properties:
        login: {type: string}
        phone: {type: string}
        pin: {type: string, format: password}
    Order:
      type: object
      properties:
        total: {type: number}
