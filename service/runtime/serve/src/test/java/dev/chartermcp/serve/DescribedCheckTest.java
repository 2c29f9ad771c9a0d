package dev.chartermcp.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.boot.cli.CheckBackendCommand;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.description.Description;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.resolve.ResolvedCatalogue;
import dev.chartermcp.codegen.scaffold.Import;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.testing.FakeBackend;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class DescribedCheckTest {
    private static final String SHOP = """
            openapi: 3.1.0
            info: {title: Shop, version: "1"}
            x-ok: &ok {"200": {description: Done, content: {application/json: {schema: {type: object, properties: {ok: {const: true}}}}}}}
            paths:
              /key: {get: {operationId: getKey, responses: *ok}}
              /gone: {get: {operationId: getGone, responses: *ok}}
              /me: {get: {operationId: getMe, responses: *ok}}
              /motd: {get: {operationId: getMotd, responses: {"200": {description: Text, content: {text/plain: {schema: {type: string}}}}}}}
              /find: {get: {operationId: find, responses: *ok, parameters: [{name: q, in: query, required: true, schema: {type: string}}]}}
              /orders/{number}:
                get:
                  operationId: getOrder
                  responses: *ok
                  parameters:
                    - {name: number, in: path, required: true, schema: {type: integer, minimum: 7, maximum: 7}}
                    - {name: X-Shop, in: header, required: true, schema: {type: string, examples: [north]}}
            """;

    @Test
    void anImportedApisOwnHabitsAreNoFaults(@TempDir Path folder) throws IOException {
        Description description = Description.read(
                Files.writeString(folder.resolve("shop.yaml"), SHOP).toString());
        Catalogue shop =
                ResolvedCatalogue.of(Import.draft(description, Choice.ALL, folder.resolve("shop"), Progress.NONE)
                        .result()
                        .catalogues()
                        .get(0));
        var output = new StringWriter();
        try (var api = new FakeBackend()) {
            api.answers((request, response) -> (switch (request.target().replaceFirst("\\?.*", "")) {
                        case "/key", "/orders/7" -> FakeBackend.reply(404, "{\"message\":\"There is none\"}");
                        case "/me" -> FakeBackend.reply(200, "{\"ok\":false,\"error\":\"not_authed\"}");
                        case "/motd" -> FakeBackend.reply(200, "Closed on Monday");
                        case "/find" -> FakeBackend.reply(422, "{}");
                        default -> FakeBackend.reply(404, "{\"detail\":\"Not Found\"}");
                    })
                    .answer(request, response));
            Launch launch =
                    new Launch(getClass(), Map.of("SHOP_URL", api.url()), Map.of()).serving(getClass(), List.of(shop));

            new CommandLine(new CheckBackendCommand(launch))
                    .setOut(new PrintWriter(output, true))
                    .execute();

            assertThat(api.calls())
                    .anyMatch(call -> call.target().equals("/orders/7")
                            && "north".equals(call.headers().get("X-Shop")));
        }
        assertThat(output.toString())
                .containsPattern("matching +getKey ")
                .containsPattern("matching +getOrder ")
                .containsPattern("matching +getMotd ")
                .containsPattern("missing +getGone ")
                .containsPattern("failed +getMe ")
                .containsPattern("not tried +find .*made-up");
    }
}
