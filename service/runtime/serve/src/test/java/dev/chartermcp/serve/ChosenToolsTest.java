package dev.chartermcp.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.codegen.base.MergeBase;
import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.scaffold.CatalogueImport;
import dev.chartermcp.testing.TestClient;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChosenToolsTest {
    private static final String API = """
        openapi: 3.1.0
        info: {title: Shop, version: "1"}
        paths:
          /orders:
            get: {operationId: orders/list, tags: [Orders, Open to all], responses: {204: {description: OK}}}
            delete: {operationId: orders/clear, tags: [Orders, Open to all], responses: {204: {description: OK}}}
          /staff:
            get: {operationId: staff/list, responses: {204: {description: OK}}}
        """;

    @TempDir
    Path folder;

    @TempDir
    Path data;

    @Test
    void aDescriptionAndItsCatalogueAreNarrowedAlike() throws IOException {
        Path file = Files.writeString(folder.resolve("shop.yaml"), API);
        new CatalogueImport(file.toString(), "shop", folder, Choice.ALL)
                .run(new PrintWriter(new StringWriter()), Progress.NONE);
        Choice choice = new Choice(List.of("tag:Open to all"), List.of("DELETE /*"));

        for (Path source : List.of(file, folder.resolve("shop"))) {
            try (var served = new ServedSource(options(source, choice), data)) {
                TestClient client = served.client();
                assertThat(client.rpc("tools/list")
                                .json()
                                .at("/result/tools")
                                .valueStream()
                                .map(each -> each.path("name").asString()))
                        .containsExactly("orders_list");
                assertThat(client.call("orders_clear", "{}").json().has("error"))
                        .isTrue();
                assertThat(client.at("/contracts/shop/tools-list.json")
                                .get()
                                .json()
                                .path("tools"))
                        .hasSize(1);
                assertThat(client.at("/contracts/shop/" + MergeBase.FILE).get().status())
                        .isEqualTo(404);
            }
            assertThatThrownBy(() -> ServedSource.prepare(
                            options(source, new Choice(List.of("staf_list"), List.of())), data, line -> {}))
                    .hasMessageContainingAll("\"staf_list\"", "\"staff_list\"");
        }
    }

    @Test
    void whatIsBuiltOnAToolGoesWithIt() throws IOException {
        Path desk = Path.of("../fixture/contracts/desk");
        Choice choice = new Choice(List.of("get_workflow", "start_export"), List.of());

        try (var served = new ServedSource(options(desk, choice), data, "DESK_SERVICE_KEY=secret-of-the-desk")) {
            TestClient client = served.client().at("/mcp/desk");
            assertThat(client.rpc("tools/list")
                            .json()
                            .at("/result/tools")
                            .valueStream()
                            .map(each -> each.path("name").asString()))
                    .containsExactlyInAnyOrder("get_workflow", "start_export");
            assertThat(client.rpc("resources/templates/list")
                            .json()
                            .at("/result/resourceTemplates")
                            .valueStream()
                            .map(each -> each.path("name").asString()))
                    .containsExactly("workflow");
        }
    }

    private static SourceServer.Options options(Path source, Choice choice) {
        return new SourceServer.Options(source.toString(), null, "http://127.0.0.1:9", choice);
    }
}
