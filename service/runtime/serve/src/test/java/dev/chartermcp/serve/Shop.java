package dev.chartermcp.serve;

/** A small description, in the versions that the tests save. */
final class Shop {
    private Shop() {}

    static String describing(String summary) {
        return describing(summary, "https://shop.example/v1");
    }

    static String describing(String summary, String server) {
        return """
                openapi: 3.1.0
                info: {title: Shop, version: "1"}
                servers: [{url: "%s"}]
                paths:
                  /orders/{id}:
                    get:
                      operationId: getOrder
                      summary: %s
                      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
                      responses:
                        "200":
                          description: The order
                          content:
                            application/json:
                              schema: {type: object, properties: {id: {type: string}, name: {type: string}}}
                """.formatted(server, summary);
    }
}
