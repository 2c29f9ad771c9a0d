package dev.chartermcp.core.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.Pages;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

class ResultsTest {
    private final TestServer server = TestServer.shared();
    private final FakeBackend backend = server.backend;
    private final TestClient client = server.client().as("dsk_acme");

    @Test
    @DisplayName("the text is the structured content, with fields that we do not know and without secrets")
    void tolerantButDiscreet() {
        backend.answers(200, """
                {"id":"a","name":"n","added":{"x":1.50},"topK":9000,"isActive":null,
                 "mcpServers":[{"name":"s","url":"https://s.example","token":"hunter2"}]}""");

        Answer answer = client.call("get_agent", "{\"agentId\":\"a\"}");

        assertThat(answer.text()).doesNotContain("hunter2", "isActive");
        assertThat(answer.result().path("added").toString()).isEqualTo("{\"x\":1.50}");
        assertThat(Json.MAPPER.readTree(
                        answer.json().at("/result/content/0/text").asString()))
                .isEqualTo(answer.result());
    }

    @Test
    @DisplayName("a reply that would break the output schema is an error that names the field")
    void nonConforming() {
        backend.answers(200, "{\"id\":\"a\",\"name\":7}");

        JsonNode error = client.call("get_agent", "{\"agentId\":\"a\"}").toolError();

        assertThat(error.path("code").asString()).isEqualTo("BACKEND_BAD_REPLY");
        assertThat(error.path("error").asString()).contains("name must be a string");
    }

    @Test
    @DisplayName("a long list comes in pages under the cap, which together hold all of it")
    void paged() {
        ArrayNode agents = Json.array();
        IntStream.range(0, 600)
                .forEach(i -> agents.addObject().put("id", "a" + i).put("name", "\"é🙂".repeat(50)));
        backend.answers(200, agents.toString());

        ArrayNode gathered = Json.array();
        JsonNode truncated = Json.object().put("nextOffset", 0);
        while (truncated != null) {
            Answer page = client.call("list_agents", Json.object().set("offset", truncated.get("nextOffset")));
            assertThat(page.json().at("/result/content/0/text").asString()).hasSizeLessThan(Pages.CAP);
            page.result().path("agents").forEach(gathered::add);
            truncated = page.result().get("truncated");
            assertThat(truncated == null ? 0 : truncated.path("omitted").asInt())
                    .isEqualTo(600 - gathered.size());
        }

        assertThat(gathered).isEqualTo(agents);
        assertThat(backend.calls())
                .hasSizeGreaterThan(2)
                .allMatch(call -> !call.target().contains("offset"));
    }
}
