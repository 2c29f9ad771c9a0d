package dev.chartermcp.mcp.http;

import static dev.chartermcp.mcp.Messages.MODERN;
import static dev.chartermcp.mcp.Messages.call;
import static dev.chartermcp.mcp.Messages.json;
import static dev.chartermcp.mcp.Messages.modern;
import static dev.chartermcp.mcp.Messages.request;
import static dev.chartermcp.mcp.http.Endpoint.VERSION;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.mcp.SampleService;
import dev.chartermcp.mcp.http.Endpoint.Reply;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Timeout(60)
class RevisionsTest {
    private final SampleService service = new SampleService();
    private final Endpoint endpoint = new Endpoint(service);

    @AfterEach
    void stop() {
        endpoint.close();
    }

    @ParameterizedTest
    @CsvSource({
        "2024-11-05,2024-11-05",
        "2025-03-26,2025-03-26",
        "2025-06-18,2025-06-18",
        "2025-11-25,2025-11-25",
        "2026-07-28,2025-11-25",
        "1999-01-01,2025-11-25"
    })
    @DisplayName("initialize echoes a version that it has, and otherwise offers the newest with a handshake")
    void initialize(String asked, String agreed) {
        Reply reply = endpoint.post(request(1, "initialize", "{'protocolVersion': '" + asked + "'}"), VERSION, asked);

        assertThat(reply.result().propertyNames())
                .containsExactly("protocolVersion", "capabilities", "serverInfo", "instructions");
        assertThat(reply.result().path("protocolVersion").asString()).isEqualTo(agreed);
        assertThat(reply.result().path("capabilities").propertyNames()).containsExactly("tools");
        assertThat(reply.result().at("/serverInfo/version").asString()).isEqualTo("1.2.3");
        assertThat(reply.result().path("instructions").asString()).isEqualTo("Call echo first.");
        assertThat(reply.header("Mcp-Session-Id")).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"server/discover", "tools/list"})
    @DisplayName("cacheable results of the new era say so")
    void cacheable(String method) {
        JsonNode result = endpoint.postModern(modern(request(1, method, "{}"))).result();

        assertThat(result.path("resultType").asString()).isEqualTo("complete");
        assertThat(result.path("ttlMs").asLong(-1)).isPositive();
        assertThat(result.path("cacheScope").asString()).isEqualTo("private");
        assertThat(result.path("_meta").path(MetaKeys.SERVER_INFO))
                .isEqualTo(json("{'name': 'sample', 'title': 'Sample', 'version': '1.2.3'}"));
    }

    @Test
    @DisplayName("an unsupported version is answered with those that are")
    void unsupported() {
        ObjectNode request = modern(request(4, "tools/list", "{}"));
        request.withObject("/params/_meta").put(MetaKeys.PROTOCOL_VERSION, "2031-01-01");

        for (Object body : List.of(request, request(4, "tools/list", "{}"))) {
            Reply reply = endpoint.post(body, VERSION, "2031-01-01");
            assertThat(reply.failure()).containsExactly(400, -32022);
            assertThat(reply.json().at("/error/data/supported").toString()).contains(MODERN, "2024-11-05");
        }
    }

    @Test
    @DisplayName("each revision gets only the fields that it knows, and no version counts as 2025-03-26")
    void knownFields() {
        ObjectNode list = request(1, "tools/list", "{}");

        assertThat(endpoint.post(list, VERSION, "2024-11-05")
                        .result()
                        .at("/tools/0")
                        .propertyNames())
                .containsExactly("name", "description", "inputSchema");
        assertThat(endpoint.post(list).result().at("/tools/0").propertyNames())
                .containsExactly("name", "description", "inputSchema", "annotations");
        assertThat(endpoint.post(list, VERSION, "2025-11-25")
                        .result()
                        .at("/tools/0")
                        .propertyNames())
                .contains("title", "outputSchema");
        assertThat(endpoint.post(list, VERSION, "2025-11-25").result().propertyNames())
                .containsExactly("tools");
        assertThat(endpoint.post(call(1, "echo", "{}")).result().propertyNames())
                .containsExactly("content", "_meta");
        assertThat(endpoint.post(call(1, "sound", "{}"))
                        .result()
                        .at("/content/0/type")
                        .asString())
                .isEqualTo("audio");
        assertThat(endpoint.post(call(1, "sound", "{}"), VERSION, "2024-11-05")
                        .result()
                        .at("/content/0/type")
                        .asString())
                .isEqualTo("text");
    }

    @Test
    void aModernRequestMustDescribeItsClient() {
        ObjectNode partial = modern(request(1, "tools/list", "{}"));
        partial.withObject("/params/_meta").remove(MetaKeys.CLIENT_CAPABILITIES);

        assertThat(endpoint.postModern(partial).failure()).containsExactly(400, -32602);
        assertThat(endpoint.postModern(request(1, "tools/list", "{}")).failure())
                .containsExactly(400, -32602);
    }

    @Test
    void eachEraHasItsOwnMethods() {
        assertThat(endpoint.post(request(1, "ping", "{}")).result()).isEqualTo(json("{}"));
        assertThat(endpoint.post(request(1, "nothing", "{}")).failure()).containsExactly(200, -32601);
        for (String method : List.of("ping", "initialize", "nothing")) {
            assertThat(endpoint.postModern(modern(request(1, method, "{}"))).failure())
                    .containsExactly(404, -32601);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MCP-Protocol-Version,2026-07-28,Mcp-Method,tools/call,Mcp-Name,fail",
                "MCP-Protocol-Version,2026-07-28,Mcp-Method,tools/call,Mcp-Name,=?base64?!?=",
                "MCP-Protocol-Version,2026-07-28,Mcp-Method,tools/call",
                "MCP-Protocol-Version,2026-07-28,Mcp-Method,tools/list,Mcp-Name,echo",
                "MCP-Protocol-Version,2026-07-28,Mcp-Name,echo",
                "MCP-Protocol-Version,2025-11-25,Mcp-Method,tools/call,Mcp-Name,echo",
                "Mcp-Method,tools/call,Mcp-Name,echo"
            })
    @DisplayName("headers that are missing or disagree with the body stop the call")
    void mismatch(String headers) {
        Reply reply = endpoint.post(modern(call(9, "echo", "{}")), headers.split(",", -1));

        assertThat(reply.failure()).containsExactly(400, -32020);
        assertThat(reply.json().path("id").asInt()).isEqualTo(9);
        assertThat(service.calls).hasValue(0);
    }

    @Test
    @DisplayName("a name in Base64 is decoded before it is compared")
    void encodedName() {
        String name = "=?base64?" + Base64.getEncoder().encodeToString("écho".getBytes(UTF_8)) + "?=";

        Reply reply = endpoint.post(
                modern(call(1, "écho", "{}")), VERSION, MODERN, "Mcp-Method", "tools/call", "Mcp-Name", name);

        assertThat(reply.result().path("resultType").asString()).isEqualTo("complete");
    }

    @Test
    @DisplayName("capabilities and fields that nobody knows are ignored")
    void unknownFields() {
        String capabilities = "{'elicitation': {'form': {}}, 'telepathy': {'range': 3}}";

        assertThat(endpoint.post(request(1, "initialize", "{'capabilities': " + capabilities + ", 'x': 1}"))
                        .result()
                        .has("serverInfo"))
                .isTrue();
        assertThat(endpoint.postModern(modern(request(1, "server/discover", "{'x': 1}"), capabilities))
                        .result()
                        .has("capabilities"))
                .isTrue();
    }
}
