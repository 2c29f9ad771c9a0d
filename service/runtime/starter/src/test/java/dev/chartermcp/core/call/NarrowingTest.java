package dev.chartermcp.core.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.spi.contract.Tool;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.ModernClient;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NarrowingTest {
    private final TestServer server = TestServer.shared();
    private final TestClient ann = server.client().as("dsk_acme_ann");

    @Provide
    Arbitrary<Set<String>> toolsets() {
        return Arbitraries.of("agents", "documents", "workflows", "topics", "all")
                .set()
                .ofMaxSize(3);
    }

    @Property(tries = 40, seed = "18")
    void whatIsListedAndCalledIsWhatTheOperatorTheUrlAndTheHeadersAllAllow(
            @ForAll("toolsets") Set<String> inUrl,
            @ForAll("toolsets") Set<String> inHeader,
            @ForAll boolean readsInUrl,
            @ForAll boolean readsInHeader) {
        TestClient client = ann.at(
                        "/mcp?readOnly=" + readsInUrl + (inUrl.isEmpty() ? "" : "&toolsets=" + String.join(",", inUrl)))
                .with("X-MCP-Readonly", String.valueOf(readsInHeader));
        TestClient narrowed = inHeader.isEmpty() ? client : client.with("X-MCP-Toolsets", String.join(", ", inHeader));
        var catalogue = server.bean(Catalogues.class).first();
        List<String> expected = catalogue.settings().tools().stream()
                .filter(tool -> allows(inUrl, tool) && allows(inHeader, tool))
                .filter(tool -> tool.readOnly() || !(readsInUrl || readsInHeader))
                .map(Tool::name)
                .toList();

        assertThat(narrowed.toolNames()).isEqualTo(expected);
        assertThat(catalogue.contract().tools())
                .map(Tool::name)
                .filteredOn(
                        name -> narrowed.call(name, "{\"nonsense\":1}").json().has("result"))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"toolsets=Agents,%20topics,&readonly=YES", "toolset=agents&toolset=topics&read_only&other=1"})
    void itMayBeSpeltAsPeopleDo(String query) {
        assertThat(ann.at("/mcp/?" + query).toolNames())
                .containsExactlyInAnyOrder("get_agent", "list_agents", "list_models", "get_topic", "list_topics");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            toolsets=agnets        | Did you mean "agents"?
            toolsets=connector     | The toolsets are: agents, documents, workflows, topics.
            toolsets=background    | There is no toolset "background".
            toolsets=              | is empty
            toolsets=agents;topics | commas
            readOnly=ture          | true or false
            readOnly=              | true or false
            redOnly=true           | "redOnly" is not known
            """)
    void aMistakeIsRefusedAndNamesNoHiddenToolset(String query, String words) {
        Answer refused = ann.at("/mcp?" + query).call("create_agent", "{\"name\":\"n\"}");

        assertThat(refused.status()).isEqualTo(400);
        assertThat(refused.json().at("/error/message").asString())
                .contains(words)
                .doesNotContain("connectors");
        assertThat(server.backend.calls()).isEmpty();
        assertThat(server.client().at("/mcp?" + query).rpc("ping").status())
                .as("for a stranger")
                .isEqualTo(401);
    }

    @Test
    void resourcesPromptsAndCompletionsGoWithTheirTools() {
        TestClient narrowed = ann.at("/mcp?toolsets=agents&readOnly=true");
        String complete =
                "{'ref': {'type': 'ref/resource', 'uri': 'desk://topics/{topicId}'}, 'argument': {'name': 'topicId', 'value': ''}}";

        assertThat(narrowed.rpc("prompts/list").text())
                .contains("diagnose_agent")
                .doesNotContain("hire_agent");
        assertThat(narrowed.rpc("resources/templates/list").text()).contains("[]");
        assertThat(new ModernClient(narrowed, "{}")
                        .send("resources/read", "{'uri': 'desk://workflows/w'}")
                        .has("error"))
                .isTrue();
        assertThat(new ModernClient(ann, "{}")
                        .send("completion/complete", complete)
                        .at("/result/completion/values"))
                .isNotEmpty();
        assertThat(new ModernClient(narrowed, "{}")
                        .send("completion/complete", complete)
                        .at("/result/completion/values"))
                .isEmpty();
        assertThat(server.backend.calls()).isEmpty();
    }

    @Test
    void aTaskIsFollowedOnlyWhereItsToolIsInView() {
        server.backend.answers(200, "{\"id\": \"ex_1\", \"executionId\": \"ex_1\", \"status\": \"running\"}");
        String id = withTasks("toolsets=workflows")
                .send("tools/call", "{'name': 'execute_workflow', 'arguments': {'workflowId': 'w'}}")
                .at("/result/taskId")
                .asString();
        String task = "{'taskId': '" + id + "'}";

        assertThat(withTasks("toolsets=workflows").send("tasks/get", task).has("result"))
                .isTrue();
        assertThat(withTasks("toolsets=agents").send("tasks/get", task).has("error"))
                .isTrue();
        assertThat(withTasks("readOnly=true").send("tasks/cancel", task).has("error"))
                .isTrue();
        assertThat(server.backend.calls()).hasSize(2);
    }

    @Test
    void aBrowserMaySendTheHeadersAndItsPageKeepsTheQuery() {
        Answer preflight = server.client()
                .with("Origin", "http://localhost:5173")
                .with("Access-Control-Request-Method", "POST")
                .with("Access-Control-Request-Headers", "x-mcp-toolsets,x-mcp-readonly")
                .send("OPTIONS");

        assertThat(preflight.header("Access-Control-Allow-Headers")).contains("x-mcp-toolsets", "x-mcp-readonly");
        assertThat(server.client()
                        .at("/mcp?toolset=Agents&x=y")
                        .with("Accept", "text/html")
                        .get()
                        .text())
                .containsPattern("/mcp\\?toolsets(=|&#x3D;|&#61;)agents<");
    }

    private ModernClient withTasks(String query) {
        return new ModernClient(ann.at("/mcp?" + query), "{'extensions': {'io.modelcontextprotocol/tasks': {}}}");
    }

    private static boolean allows(Set<String> named, Tool tool) {
        return named.isEmpty() || named.contains("all") || named.contains(tool.toolset());
    }
}
