package dev.chartermcp.mcp.http;

import static dev.chartermcp.mcp.Messages.MODERN;
import static dev.chartermcp.mcp.Messages.call;
import static dev.chartermcp.mcp.Messages.modern;
import static dev.chartermcp.mcp.Messages.request;
import static dev.chartermcp.mcp.Messages.withProgress;
import static dev.chartermcp.mcp.http.Endpoint.VERSION;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.SampleService;
import dev.chartermcp.mcp.http.Endpoint.Reply;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

@Timeout(60)
class FuzzTest {
    private final SampleService service = new SampleService();
    private final Endpoint endpoint = new Endpoint(service);

    @AfterEach
    void stop() {
        endpoint.close();
    }

    private static final List<String> ODD_VALUES = List.of(
            "null",
            "true",
            "-1",
            "1e400",
            "1e999999999",
            "0.5",
            "\"\"",
            "\"\\ud800\"",
            "\"a\\u0000\"",
            "[]",
            "[[]]",
            "{}",
            "{\"a\":null}",
            "\"2026-07-28\"",
            "\"tools/call\"",
            "\"initialize\"",
            "\"" + "é".repeat(500) + "\"");

    private final Random random = new Random(20260728);

    @Test
    @DisplayName("no mangled request gives a server error or shows a class name")
    void mangled() {
        for (int round = 0; round < 1500; round++) {
            ObjectNode request = sample();
            String[] headers = {"Accept", "text/event-stream"};
            if (random.nextBoolean()) {
                modern(request);
                headers = new String[] {
                    VERSION, MODERN, "Mcp-Method", request.path("method").asString(), "Mcp-Name", "echo"
                };
            }
            replaceOneValue(request);
            byte[] body = Json.MAPPER.writeValueAsBytes(random.nextInt(8) == 0 ? List.of(request, sample()) : request);
            if (random.nextInt(4) == 0) {
                body[random.nextInt(body.length)] = (byte) random.nextInt();
            }

            Reply reply = endpoint.send(
                    "POST", random.nextInt(10) == 0 ? "tools/call" : "mcp", BodyPublishers.ofByteArray(body), headers);

            String sent = new String(body, UTF_8);
            assertThat(reply.status()).as(sent).isLessThan(500);
            assertThat(reply.text()).as(sent).doesNotContain("-32603", "Exception", "java.", "jackson");
            assertThat(reply.status() == 202 || reply.text().contains("\"jsonrpc\":\"2.0\""))
                    .as(sent)
                    .isTrue();
        }
    }

    private ObjectNode sample() {
        return switch (random.nextInt(5)) {
            case 0 -> request(1, "initialize", "{'protocolVersion': '2025-11-25', 'capabilities': {}}");
            case 1 -> request(1, "server/discover", "{}");
            case 2 -> request(1, "tools/list", "{'cursor': 'a'}");
            case 3 -> withProgress(call(1, "echo", "{}"));
            default -> call(1, "echo", "{'a': {'b': 1}}");
        };
    }

    private void replaceOneValue(ObjectNode parent) {
        List<String> names = List.copyOf(parent.propertyNames());
        String name = names.get(random.nextInt(names.size()));
        if (parent.get("params") instanceof ObjectNode params && !params.isEmpty() && random.nextBoolean()) {
            replaceOneValue(params);
        } else if (parent.get(name) instanceof ObjectNode child && !child.isEmpty() && random.nextBoolean()) {
            replaceOneValue(child);
        } else if (random.nextInt(6) == 0) {
            parent.remove(name);
        } else {
            parent.putRawValue(name, new RawValue(ODD_VALUES.get(random.nextInt(ODD_VALUES.size()))));
        }
    }
}
