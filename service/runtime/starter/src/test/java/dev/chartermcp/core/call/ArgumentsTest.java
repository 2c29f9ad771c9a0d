package dev.chartermcp.core.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ArgumentsTest {
    private final TestServer server = TestServer.shared();
    private final FakeBackend backend = server.backend;
    private final TestClient client = server.client().as("dsk_acme");

    @Test
    void everyBadFieldIsNamedWithWhatItAcceptsAndNothingIsSent() {
        JsonNode error = client.call("create_agent", "{\"topK\":\"five\",\"descripton\":\"x\"}")
                .toolError();

        assertThat(error.path("code").asString()).isEqualTo("INVALID_ARGUMENTS");
        assertThat(error.path("error").asString())
                .contains("name is required", "topK must be an integer from 1 to 50", "Did you mean \"description\"?");
        assertThat(backend.calls()).isEmpty();
    }

    @Test
    @DisplayName("quoted and empty values reach the backend as clean ones would")
    void cleaned() {
        client.call("create_agent", """
                {"name":"7","topK":"5","skillIds":"[\\"s\\"]","maxTokens":null,"collectionId":"","temperature":""}""").result();

        assertThat(Json.MAPPER.readTree(backend.calls().get(0).body()))
                .isEqualTo(Json.MAPPER.readTree("{\"name\":\"7\",\"topK\":5,\"skillIds\":[\"s\"]}"));
    }

    @Test
    @DisplayName("a required null is an error that names the field")
    void requiredNull() {
        assertThat(client.call("get_agent", "{\"agentId\":null}")
                        .toolError()
                        .path("error")
                        .asString())
                .startsWith("agentId must be");
    }

    @ParameterizedTest(name = "the id {0} is one path segment")
    @CsvSource({
        "../keys, ..%2Fkeys",
        "a/b, a%2Fb",
        "a?x=1, a%3Fx%3D1",
        "a#b, a%23b",
        "%2e%2e, %252e%252e",
        "{é}, %7B%C3%A9%7D",
        "..;, ..%3B"
    })
    void idsStayOneSegment(String id, String segment) {
        client.call("get_agent", Json.object().put("agentId", id));

        assertThat(backend.calls()).extracting(FakeBackend.Request::target).containsExactly("/api/agents/" + segment);
    }

    @ParameterizedTest(name = "the id \"{0}\" is refused")
    @ValueSource(strings = {"", ".", ".."})
    void dotsAreRefused(String id) {
        assertThat(client.call("get_agent", Json.object().put("agentId", id)).errorCode())
                .isEqualTo("INVALID_ARGUMENTS");
        assertThat(backend.calls()).isEmpty();
    }

    @Test
    @DisplayName("a tool that is not listed is unknown, and the backend sees nothing")
    void unlisted() {
        JsonNode answer = client.call("list_connectors", "{}").json();

        assertThat(answer.at("/error/code").asInt()).isEqualTo(-32602);
        assertThat(backend.calls()).isEmpty();
    }

    @Test
    void aModeHidesRefusesAndStripsTheFieldsOfAnother() throws IOException {
        try (var other = new TestServer("PLATFORM_MODE=managed")) {
            TestClient managed = other.client().as("dsk_acme");
            other.backend.answers(200, "{\"id\":\"a\",\"name\":\"n\",\"model\":\"m\",\"modelConfigId\":\"c\"}");

            assertThat(managed.rpc("tools/list").text()).doesNotContain("modelConfigId", "list_models");
            assertThat(managed.call("create_agent", "{\"name\":\"n\",\"model\":\"m\"}")
                            .errorCode())
                    .isEqualTo("FEATURE_NOT_AVAILABLE");
            assertThat(other.backend.calls()).isEmpty();
            assertThat(managed.call("get_agent", "{\"agentId\":\"a\"}").result().propertyNames())
                    .doesNotContain("model", "modelConfigId");
            assertThat(managed.at("/mcp/tools/list").post("{}").status()).isEqualTo(403);
        }
    }
}
