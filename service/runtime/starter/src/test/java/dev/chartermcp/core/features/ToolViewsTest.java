package dev.chartermcp.core.features;

import static dev.chartermcp.testing.ModernClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Requirement;
import dev.chartermcp.testing.ModernClient;
import dev.chartermcp.testing.RestrictedDesk;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ToolViewsTest {
    private static final String APPS =
            "{'extensions': {'io.modelcontextprotocol/ui': {'mimeTypes': ['text/html;profile=mcp-app']}}}";
    private static final String URI = "ui://desk/agent";
    private static final String READ = "{'uri': '" + URI + "'}";

    private final TestServer server = TestServer.shared();
    private final TestClient ann = server.client().as("dsk_acme_ann");
    private final ModernClient host = new ModernClient(ann, APPS);

    @Test
    void aHostFindsThePageByItsTools() {
        assertThat(host.send("server/discover", "{}").at("/result/capabilities/extensions"))
                .contains(json(APPS).path("extensions").path("io.modelcontextprotocol/ui"));
        assertThat(toolsWithAView(host.send("tools/list", "{}")))
                .containsExactlyInAnyOrder("get_agent", "create_agent");

        JsonNode page = host.send("resources/read", READ).at("/result/contents/0");

        assertThat(page.path("mimeType").asString()).isEqualTo("text/html;profile=mcp-app");
        assertThat(page.path("text").asString()).contains("<script>document.title = \"Carte d’agent\";");
        assertThat(page.at("/_meta/ui"))
                .isEqualTo(json("{'prefersBorder': true, 'csp': {'resourceDomains': ['https://pictures.example']}}"));
        assertThat(host.send("resources/read", "{'uri': 'desk://topics'}").has("result"))
                .isTrue();
        assertThat(server.backend.calls()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{'extensions': {'io.modelcontextprotocol/ui': {'mimeTypes': ['text/plain', 7]}}}",
                "{'extensions': {'io.modelcontextprotocol/ui': true}}"
            })
    void aClientWithoutAppsSeesNothingOfThem(String capabilities) {
        ModernClient plain = new ModernClient(ann, capabilities);

        assertThat(plain.send("server/discover", "{}").toString())
                .contains("tools")
                .doesNotContain("/ui");
        assertThat(plain.send("tools/list", "{}").at("/result/tools"))
                .isNotEmpty()
                .noneMatch(tool -> tool.has("_meta"));
        assertThat(plain.send("resources/read", READ).at("/error/code").asInt()).isEqualTo(-32602);
        assertThat(initialize("2025-11-25", capabilities).has("extensions")).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"2025-11-25, true", "2025-06-18, true", "2025-03-26, false"})
    void anOlderHostIsServedWithoutASession(String revision, boolean shown) {
        server.backend.answers(200, "[]");
        TestClient older = ann.with("MCP-Protocol-Version", revision);

        assertThat(initialize(revision, APPS).path("extensions").propertyNames())
                .isEqualTo(
                        shown
                                ? json(APPS).path("extensions").propertyNames()
                                : json("{}").propertyNames());
        assertThat(toolsWithAView(older.rpc("tools/list").json())).hasSize(shown ? 2 : 0);
        JsonNode read = older.post(
                        TestClient.request("resources/read", json(READ).toString()))
                .json();
        assertThat(read.at("/result/contents/0/_meta/ui/prefersBorder").booleanValue(false))
                .isEqualTo(shown);
        assertThat(older.rpc("resources/list").text()).contains("desk://topics").doesNotContain("ui://");
    }

    @Test
    void aViewGoesWithTheLastOfItsToolsWhenAConnectionIsNarrowed() {
        ModernClient reader = new ModernClient(ann.with("X-MCP-Readonly", "true"), APPS);
        ModernClient elsewhere = new ModernClient(ann.with("X-MCP-Toolsets", "workflows"), APPS);

        assertThat(toolsWithAView(reader.send("tools/list", "{}"))).containsExactly("get_agent");
        assertThat(reader.send("resources/read", READ).has("result")).isTrue();
        assertIsHidden(elsewhere);
    }

    @Test
    void aViewGoesWithToolsThatAreDisabledOrNeedARole() throws IOException {
        Requirement admins = new Requirement("roles", List.of("admin"));
        try (TestServer restricted =
                RestrictedDesk.start(Map.of("get_agent", List.of(admins)), "TOOLS_DISABLED=create_agent")) {
            assertIsHidden(new ModernClient(restricted, "dsk_acme_ann", APPS));
        }
    }

    private static void assertIsHidden(ModernClient client) {
        assertThat(toolsWithAView(client.send("tools/list", "{}"))).isEmpty();
        assertThat(client.send("resources/read", READ).at("/error/code").asInt())
                .isEqualTo(-32602);
    }

    private JsonNode initialize(String revision, String capabilities) {
        JsonNode params = Json.object().put("protocolVersion", revision).set("capabilities", json(capabilities));
        return ann.post(TestClient.request("initialize", params.toString()))
                .json()
                .required("result")
                .required("capabilities");
    }

    private static List<String> toolsWithAView(JsonNode answer) {
        return answer.required("result")
                .path("tools")
                .valueStream()
                .filter(tool -> tool.at("/_meta/ui/resourceUri").stringValue("").equals(URI))
                .map(tool -> tool.path("name").asString())
                .toList();
    }
}
