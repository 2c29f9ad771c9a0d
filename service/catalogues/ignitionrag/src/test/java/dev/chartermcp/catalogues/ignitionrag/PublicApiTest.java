package dev.chartermcp.catalogues.ignitionrag;

import static dev.chartermcp.testing.FakeBackend.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The hosted platform's API, which each caller reaches with their own key. */
class PublicApiTest {
    private static final TestServer SERVER = new TestServer("IGNITIONRAG_API=Public", "MCP_API_KEY=");

    private final String key = "ign_" + UUID.randomUUID();
    private final TestClient client = SERVER.client().as(key);

    @BeforeEach
    void forget() {
        SERVER.backend.reset();
        answer(reply(200, FakeBackend.AGENT));
    }

    @AfterAll
    static void stop() throws IOException {
        SERVER.close();
    }

    @Test
    void itListsWhatItsRoutesCanServe() {
        assertThat(client.toolNames())
                .hasSize(40)
                .contains("get_skill", "list_workflow_resources", "list_node_types")
                .noneMatch(name -> name.matches(".*(widget|trace|llm_config|mcp_catalog).*"));
    }

    @Test
    void aCallCarriesTheCallersKeyAndNoIdentity() {
        client.call("get_agent", "{\"agentId\":\"a\"}").result();

        assertThat(sent()).singleElement().satisfies(call -> {
            assertThat(call.target()).isEqualTo("/api/agents/a");
            assertThat(call.headers().get("Authorization")).isEqualTo("Bearer " + key);
            assertThat(call.headers().names()).noneMatch(name -> name.regionMatches(true, 0, "X-MCP", 0, 5));
        });
    }

    @ParameterizedTest
    @CsvSource({"401, 401", "500, 503", "429, 503", "404, 503"})
    void onlyARefusalIsABadKey(int backendStatus, int status) {
        SERVER.client().as("ign_warm").tools();
        SERVER.backend.answers(backendStatus, "{\"error\":\"No\"}");

        assertThat(client.rpc("tools/list").status()).isEqualTo(status);
    }

    @Test
    void healthNeedsNoKeyButDoesNeedTheRoutes() {
        await().until(() -> SERVER.client().at("/health").get().status() == 200);
        SERVER.backend.answers(404, "Not found");
        await().until(() -> SERVER.client().at("/health").get().status() == 503);
    }

    @Test
    void aSkillIsReadFromTheList() {
        answer(reply(200, "[{\"id\":\"s1\",\"name\":\"One\"},{\"id\":\"s2\",\"name\":\"Two\",\"colour\":\"red\"}]"));

        assertThat(client.call("get_skill", "{\"skillId\":\"s2\"}").result().toString())
                .contains("Two", "red");
        assertThat(client.call("get_skill", "{\"skillId\":\"s3\"}").errorCode()).isEqualTo("NOT_FOUND");
        assertThat(sent()).map(FakeBackend.Request::target).containsOnly("/api/agents/skills");
    }

    @Test
    void editsOfOneWorkflowTakeTurnsAcrossKeys() {
        var graph = new AtomicReference<>("{\"nodes\":[],\"edges\":[]}");
        answer((request, response) -> {
            if (request.method().equals("PATCH")) {
                graph.set(Json.MAPPER.readTree(request.body()).path("graph").toString());
            }
            String workflow = "{\"id\":\"w\",\"name\":\"n\",\"graph\":%s}".formatted(graph.get());
            return Mono.delay(Duration.ofMillis(10)).then(reply(200, workflow).answer(request, response));
        });

        Flux.range(0, 8)
                .flatMap(n -> SERVER.client()
                        .as(key + n)
                        .callLater("add_node", "{\"workflowId\":\"w\",\"nodeType\":\"output.response\"}"))
                .doOnNext(Answer::result)
                .blockLast();

        assertThat(Json.MAPPER.readTree(graph.get()).path("nodes")).hasSize(8);
    }

    @Test
    void aRunThatHasEndedGivesItsOutputOrItsError() {
        answer(reply(200, "{\"executionId\":\"e\",\"status\":\"completed\",\"output\":{\"answer\":42}}"));
        assertThat(client.call("execute_workflow", "{\"workflowId\":\"w\"}")
                        .result()
                        .toString())
                .contains("{\"answer\":42}", "\"success\":true")
                .doesNotContain("hint");

        answer(reply(200, "{\"executionId\":\"e\",\"status\":\"failed\",\"error\":\"No model\"}"));
        assertThat(client.call("execute_workflow", "{\"workflowId\":\"w\"}")
                        .toolError()
                        .toString())
                .contains("TASK_FAILED", "No model");
    }

    @Test
    void anArgumentThatItWouldIgnoreIsNeitherListedNorSent() {
        String golden = "{\"collectionId\":\"c\",\"goldenSet\":[{\"query\":\"q\",\"expectedSource\":\"a.md\"}]}";

        assertThat(client.tools())
                .filteredOn(tool -> tool.path("name").asString().equals("evaluate_collection"))
                .singleElement()
                .satisfies(tool -> assertThat(tool.path("inputSchema").toString())
                        .contains("expectedAnswer")
                        .doesNotContain("expectedSource"));
        assertThat(client.call("evaluate_collection", golden).toolError().toString())
                .contains("INVALID_ARGUMENTS", "expectedSource");
        assertThat(sent()).isEmpty();
    }

    @Test
    void sharedAndPublicCollectionsCanBeAskedFor() {
        answer(reply(200, "[]"));

        client.call("list_collections", "{\"includeShared\":true,\"includePublic\":true}")
                .result();

        assertThat(sent())
                .map(FakeBackend.Request::target)
                .containsExactly("/api/collections?includeShared=true&includePublic=true");
    }

    @Test
    void anotherNameStopsTheStart() {
        assertThatThrownBy(() -> new TestServer("IGNITIONRAG_API=hosted"))
                .hasMessageContainingAll("IGNITIONRAG_API", "internal", "public");
    }

    private static List<FakeBackend.Request> sent() {
        return SERVER.backend.calls().stream()
                .filter(call -> !call.target().equals("/api/collections"))
                .toList();
    }

    private static void answer(FakeBackend.Script script) {
        SERVER.backend.answers((request, response) -> (!request.headers()
                                .get("Authorization", "")
                                .startsWith("Bearer ign_")
                        ? reply(401, "{\"error\":\"Unauthorized\"}")
                        : request.target().equals("/api/collections") ? reply(200, "[]") : script)
                .answer(request, response));
    }
}
