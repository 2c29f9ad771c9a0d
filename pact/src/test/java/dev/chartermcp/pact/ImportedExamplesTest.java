package dev.chartermcp.pact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.codegen.commands.ImportCommand;
import dev.chartermcp.pact.model.PactJson;
import dev.chartermcp.pact.record.Recorder;
import dev.chartermcp.pact.source.ProjectPacts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/** A new project's build records every example that import drafted, however odd its operation. */
class ImportedExamplesTest {

    private static final String DESCRIPTION = """
            openapi: 3.1.0
            info: {title: Odd, version: "1"}
            x-done: &done {200: {description: Done}}
            x-thing: &thing {schema: {type: object, required: [a], properties: {a: {type: string}}}}
            paths:
              /weighed:
                get:
                  parameters: [{name: Accept-Language, in: header, required: true, schema: {type: string, example: "en, fr;q=0.5"}}]
                  responses: *done
              /accented:
                get:
                  parameters: [{name: X-Town, in: header, required: true, schema: {type: string, example: Nîmes}}]
                  responses: *done
              /files/{path}:
                get:
                  parameters: [{name: path, in: path, required: true, schema: {type: string, example: .}}]
                  responses: *done
              /wide:
                post:
                  requestBody: {required: true, content: {application/json; charset=utf-16: *thing}}
                  responses: *done
              /empty:
                get:
                  responses: {204: {description: Nothing, content: {application/json: *thing}}}
            """;

    @Test
    void everyOneIsRecorded(@TempDir Path folder) throws IOException {
        Path contracts = folder.resolve("contracts");
        Path description = Files.writeString(folder.resolve("odd.yaml"), DESCRIPTION);
        new CommandLine(new ImportCommand())
                .execute(description.toString(), "--name", "odd", "--out", contracts.toString());

        Map<String, JsonNode> byPath = new HashMap<>();
        PactJson.of(Recorder.record(
                        ProjectPacts.in(contracts, folder.resolve("pacts")).get(0)))
                .path("interactions")
                .forEach(one -> byPath.put(one.at("/request/path").asString(), one));

        assertThat(byPath).containsOnlyKeys("/weighed", "/accented", "/files/example", "/wide", "/empty");
        assertThat(byPath.get("/weighed").at("/request/headers/Accept-Language").asString())
                .isEqualTo("en, fr;q=0.5");
        assertThat(byPath.get("/empty").path("response")).hasToString("{\"status\":204}");
    }
}
