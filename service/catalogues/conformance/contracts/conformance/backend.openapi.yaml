openapi: 3.1.0
info: {title: Conformance samples, version: 1.0.0}

paths:
  /failure:
    get: {operationId: fail, tags: [Samples], responses: {"200": {$ref: "#/components/responses/Entry"}}}
  /records/{id}:
    get:
      operationId: getRecord
      tags: [Samples]
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses: {"200": {$ref: "#/components/responses/Entry"}}
  /words:
    get:
      operationId: listWords
      tags: [Samples]
      responses:
        "200": {description: The words, content: {application/json: {schema: {$ref: shapes/Words.json}}}}
  /jobs:
    post:
      operationId: startJob
      tags: [Jobs]
      parameters:
        - {name: seconds, in: query, schema: {type: number}}
        - {name: label, in: query, schema: {type: string}}
      responses: {"200": {$ref: "#/components/responses/Job"}}
  /jobs/{jobId}:
    parameters: [{name: jobId, in: path, required: true, schema: {type: string}}]
    get: {operationId: getJob, tags: [Jobs], responses: {"200": {$ref: "#/components/responses/Job"}}}
    delete: {operationId: cancelJob, tags: [Jobs], responses: {"200": {$ref: "#/components/responses/Job"}}}

components:
  responses:
    Entry:
      description: One record
      content: {application/json: {schema: {$ref: shapes/Entry.json}}}
    Job:
      description: The job as it stands
      content: {application/json: {schema: {$ref: shapes/Job.json}}}
