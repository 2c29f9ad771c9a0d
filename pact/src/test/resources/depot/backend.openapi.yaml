openapi: 3.1.0
info: {title: Depot, version: "1"}
x-replies:
  crate: &crate {description: It, content: {application/json: {schema: {$ref: shapes/Crate.json}}}}
  crates: &crates {description: They, content: {application/json: {schema: {type: array, items: {$ref: shapes/Crate.json}}}}}
  done: &done {description: Done, content: {application/json: {schema: {type: object, properties: {ok: {type: boolean}}}}}}
paths:
  /crates:
    get:
      operationId: listCrates
      parameters: [{name: label, in: query, schema: {type: string}}]
      responses: {200: *crates}
    post:
      operationId: addCrate
      x-credential: [{in: body, name: token}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: shapes/Crate.json}}}}
      responses: {201: *crate}
  /crates/{id}:
    parameters: &id [{name: id, in: path, required: true, schema: {type: string}}]
    get: {operationId: getCrate, responses: {200: *crate}}
  /crates/{id}/move:
    parameters: *id
    post:
      operationId: moveCrate
      x-credential: [{in: body, name: token}]
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema: {type: object, properties: {dock: {type: string}, note: {type: string}}}
      responses: {200: *done}
  /crates/{id}/photos:
    parameters: *id
    post:
      operationId: addPhoto
      x-credential: [{in: body, name: token}]
      requestBody:
        content:
          multipart/form-data:
            schema: {type: object, properties: {photo: {type: string, format: binary}, caption: {type: string}}}
      responses: {204: {description: Added}}
    put:
      operationId: putPhoto
      requestBody: {required: true, content: {image/png: {}}}
      responses: {200: {description: Its thumbnail, content: {image/png: {}}}}
  /render:
    post:
      operationId: render
      requestBody: {required: true, content: {text/plain: {schema: {type: string}}}}
      responses: {200: {description: A page, content: {text/html: {schema: {type: string}}}}}
  /alarms/next:
    get: {operationId: takeAlarm, responses: {200: *done}}
  /stock:
    get:
      operationId: getStock
      responses:
        200: {description: By dock, content: {application/json: {schema: {$ref: shapes/Stock.json}}}}
