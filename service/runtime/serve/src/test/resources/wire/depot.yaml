openapi: 3.1.0
info: {title: Depot, version: "1"}
x-ok: &ok {'200': {description: Done, content: {application/json: {schema: {type: object, properties: {ok: {type: boolean}}}}}}}
x-id: &id {name: id, in: path, required: true, schema: {type: string}}
x-count: &count {type: object, properties: {n: {type: integer}}}
paths:
  /styles:
    get: {operationId: getStyles, responses: *ok, parameters: [
      {name: theme, in: cookie, schema: {type: string}},
      {name: X-Bins, in: header, schema: {type: array, items: {type: string}}},
      {name: filter, in: query, content: {application/json: {schema: *count}}},
      {name: path, in: query, allowReserved: true, schema: {type: string}}]}
  /crates:
    get: {operationId: listCrates,
      responses: {'200': {description: Them, content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Crate'}}}}}}}
  /crates/{id}:
    get: {operationId: getCrate, parameters: [*id],
      responses: {'200': {description: It, content: {application/json: {schema: {$ref: '#/components/schemas/Crate'}}}}}}
    head: {operationId: checkCrate, parameters: [*id], responses: {'200': {description: It exists}}}
  /crates/{id}?action=copy#elsewhere:
    post: {operationId: copyCrate, parameters: [*id, {name: to, in: query, schema: {type: string}}], responses: *ok}
  /archive:
    get: {operationId: getArchive, responses: {'302': {description: Where it is}}}
  /stock:
    get: {operationId: countStock,
      responses: {'200': {description: By bin, content: {application/json: {schema: {type: object, additionalProperties: {type: integer}}}}}}}
  /charges:
    post: {operationId: createCharge, responses: *ok, requestBody: {content: {application/x-www-form-urlencoded: {
      encoding: {items: {style: deepObject, explode: true}, metadata: {style: deepObject, explode: true}},
      schema: {type: object, properties: {amount: {type: integer},
        items: {type: array, items: {type: object, properties: {price: {type: string}}}},
        metadata: {type: object, additionalProperties: {type: string}}}}}}}}
  /uploads:
    post: {operationId: upload, responses: *ok, requestBody: {content: {multipart/form-data: {
      schema: {type: object, properties: {files: {type: array, items: {type: string, format: binary}}, about: *count}}}}}}
  /render:
    post: {operationId: render, requestBody: {required: true, content: {text/markdown: {schema: {type: string}}}},
      responses: {'200': {description: It, content: {text/html: {schema: {type: string}}}}}}
  /files/{name}:
    get: {operationId: getFile, parameters: [{name: name, in: path, required: true, schema: {type: string}}],
      responses: {'200': {description: It, content: {application/octet-stream: {}}}}}
  /account:
    get: {operationId: getAccount, responses: {'200': {description: It, content: {application/json: {
      schema: {type: object, properties: {login: {type: string}, password: {type: string, format: password}}}}}}}}
components:
  schemas:
    Crate: {type: object, required: [id], properties: {id: {type: string}, weight: {type: number}, tags: {type: array, items: {type: string}}}}
