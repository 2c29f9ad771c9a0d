package dev.chartermcp.mcp.stdio;

import static dev.chartermcp.mcp.Messages.call;
import static dev.chartermcp.mcp.Messages.json;
import static dev.chartermcp.mcp.Messages.modern;
import static dev.chartermcp.mcp.Messages.request;
import static dev.chartermcp.mcp.Messages.withProgress;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.SampleService;
import dev.chartermcp.mcp.rpc.Payloads;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;

@Timeout(60)
class StdioTest {
    private final SampleService service = new SampleService();

    @Test
    @DisplayName("concurrent calls come back intact, one a line, before the end of input ends the server")
    void concurrent() {
        Object[] calls = IntStream.range(0, 300)
                .mapToObj(id -> modern(call(id, "slow", "{'text': 'é日本🙂\\n'}")))
                .toArray();

        List<JsonNode> answers = converse(calls);

        assertThat(answers)
                .map(answer -> answer.path("id").asInt())
                .hasSize(300)
                .doesNotHaveDuplicates();
        assertThat(answers)
                .allMatch(answer ->
                        answer.at("/result/structuredContent/text").asString().equals("é日本🙂\n"));
    }

    @Test
    void theRevisionAgreedOnIsRemembered() {
        List<JsonNode> answers = converse(
                call(1, "echo", "{}"),
                request(2, "initialize", "{'protocolVersion': '2025-06-18'}"),
                call(3, "echo", "{}"));

        assertThat(answers.get(0).path("result").propertyNames()).containsExactly("content", "_meta");
        assertThat(answers.get(2).path("result").propertyNames())
                .containsExactly("content", "structuredContent", "_meta");
    }

    @Test
    void aCancelledRequestStopsAndIsNotAnswered() {
        List<JsonNode> answers = converse(
                call(1, "hang", "{}"),
                json("{'jsonrpc': '2.0', 'method': 'notifications/cancelled', 'params': {'requestId': 1}}"),
                request(2, "ping", "{}"));

        assertThat(answers).map(answer -> answer.path("id").asInt()).containsExactly(2);
        assertThat(service.cancelled.availablePermits()).isOne();
    }

    @Test
    void progressComesBeforeItsAnswer() {
        assertThat(converse(withProgress(call(1, "count", "{}"))))
                .map(message -> message.at("/params/progress").asInt(0))
                .containsExactly(1, 2, 3, 0);
    }

    @Test
    void aBadLineSpoilsNoOther() {
        List<JsonNode> answers = converse(
                "{\"cut", "", " \r", "x".repeat(Payloads.MAX_BYTES + 5), List.of(request(1, "ping", "{}")) + "\r");

        assertThat(answers).map(answer -> answer.at("/error/code").asInt(0)).containsExactly(-32700, -32600, 0);
        assertThat(answers.get(2).at("/0/id").asInt()).isOne();
    }

    @Test
    void aParseErrorHasNoIdOnceTheClientHasShownThatItsRevisionRefusesNull() {
        List<JsonNode> answers = converse(
                "{",
                request(1, "initialize", "{'protocolVersion': '2025-11-25'}"),
                "{",
                request(2, "initialize", "{'protocolVersion': '2025-06-18'}"),
                "{",
                modern(call(3, "echo", "{}")),
                "{");

        assertThat(answers)
                .filteredOn(answer -> answer.has("error"))
                .map(answer -> answer.has("id"))
                .containsExactly(true, false, true, false);
    }

    /** Sends the lines, the last without its line feed, and reads all that comes back. */
    private List<JsonNode> converse(Object... lines) {
        String input = Arrays.stream(lines).map(Object::toString).collect(Collectors.joining("\n"));
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        new Stdio(() -> service).serve(new ByteArrayInputStream(input.getBytes(UTF_8)), output);
        return output.toString(UTF_8).lines().map(Json.MAPPER::readTree).toList();
    }
}
