package dev.chartermcp.mcp.http;

import static dev.chartermcp.mcp.Messages.MODERN;
import static dev.chartermcp.mcp.Messages.call;
import static dev.chartermcp.mcp.Messages.json;
import static dev.chartermcp.mcp.Messages.modern;
import static dev.chartermcp.mcp.Messages.request;
import static dev.chartermcp.mcp.http.Endpoint.VERSION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.mcp.SampleService;
import dev.chartermcp.mcp.http.Endpoint.Reply;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.node.ObjectNode;

@Timeout(60)
class BatchTest {
    private final SampleService service = new SampleService();
    private final Endpoint endpoint = new Endpoint(service);

    @AfterEach
    void stop() {
        endpoint.close();
    }

    private static final ObjectNode NOTIFICATION = json("{'jsonrpc': '2.0', 'method': 'notifications/initialized'}");

    @Test
    void answersKeepTheirOrderAndNoMemberSpoilsAnother() {
        Reply reply = endpoint.post(List.of(
                call(1, "slow", "{}"),
                NOTIFICATION,
                call(2, "limited", "{}"),
                7,
                call(3, "crash", "{}"),
                request(4, "ping", "{}")));

        assertThat(reply.status()).isEqualTo(200);
        assertThat(reply.header("Retry-After")).isNull();
        assertThat(reply.json().valueStream())
                .map(answer -> answer.get("id") + ":" + answer.at("/error/code").asInt(0))
                .containsExactly("1:0", "2:429", "null:-32600", "3:-32603", "4:0");
    }

    @Test
    void notificationsAndResponsesGetNoAnswer() {
        for (Object body : List.of(
                NOTIFICATION, List.of(NOTIFICATION, NOTIFICATION), json("{'jsonrpc': '2.0', 'id': 1, 'result': {}}"))) {
            Reply reply = endpoint.post(body);
            assertThat(reply.status()).isEqualTo(202);
            assertThat(reply.text()).isEmpty();
        }
    }

    @Test
    void aBatchHoldsOneToFifty() {
        assertThat(endpoint.post(calls(0)).failure()).containsExactly(400, -32600);
        assertThat(endpoint.post(calls(51)).failure()).containsExactly(400, -32600);
        assertThat(service.calls).hasValue(0);
        assertThat(endpoint.post(calls(50), VERSION, "2025-11-25").json().size())
                .isEqualTo(50);
    }

    @Test
    void theNewEraHasNoBatches() {
        Reply reply = endpoint.post(
                List.of(modern(call(1, "echo", "{}"))),
                VERSION,
                MODERN,
                "Mcp-Method",
                "tools/call",
                "Mcp-Name",
                "echo");

        assertThat(reply.text()).contains("-32600");
        assertThat(service.calls).hasValue(0);
    }

    private static List<ObjectNode> calls(int count) {
        return IntStream.range(0, count).mapToObj(id -> call(id, "echo", "{}")).toList();
    }
}
