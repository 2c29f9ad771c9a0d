package dev.chartermcp.codegen.scaffold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextSampleTest {
    @Test
    void anExampleHasNothingThatTextWouldLose(@TempDir Path scratch) throws IOException {
        Drafted api = Drafted.from(scratch, """
                openapi: 3.1.0
                paths:
                  /portals/{id}:
                    post:
                      operationId: setUp
                      parameters: [{name: id, in: path, required: true, schema: {oneOf: [{type: integer}, {type: string}]}}]
                      requestBody:
                        content:
                          application/x-www-form-urlencoded:
                            encoding: {features: {style: deepObject}}
                            schema:
                              type: object
                              required: [features]
                              properties:
                                features:
                                  type: object
                                  properties:
                                    history: {type: object, properties: {enabled: {type: boolean}, days: {type: integer}}}
                                    pause: {type: boolean}
                """);

        assertThat(api.tool("set_up").examples().get(0).arguments())
                .isEqualTo(Json.MAPPER.readTree(
                        "{\"id\": \"example\", \"features\": {\"history\": {\"enabled\": true}}}"));
    }
}
