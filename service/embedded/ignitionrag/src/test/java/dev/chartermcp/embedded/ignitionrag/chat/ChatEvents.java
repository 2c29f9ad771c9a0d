package dev.chartermcp.embedded.ignitionrag.chat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.ignitionrag.Reply;
import dev.chartermcp.embedded.ignitionrag.TenantClient;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The events of one streamed chat. */
public record ChatEvents(List<Event> all) {
    public record Event(String kind, JsonNode data) {}

    public static String newAgent(TenantClient client, Map<String, ?> fields) {
        Map<String, Object> body = new HashMap<>(Map.of("name", "Clerk"));
        body.putAll(fields);
        return client.post("/agents", body).ok().path("id").asString();
    }

    public static ChatEvents ask(TenantClient client, String agentId, String query) {
        return of(client, agentId, Map.of("query", query, "sessionId", Ids.next("session")));
    }

    public static ChatEvents of(TenantClient client, String agentId, Map<String, ?> request) {
        Reply reply = client.post("/agents/" + agentId + "/chat/stream", request);
        assertThat(reply.status()).as(reply.text()).isEqualTo(200);
        List<String> frames =
                Pattern.compile("\n\n").splitAsStream(reply.text()).toList();
        assertThat(frames)
                .allSatisfy(frame -> assertThat(frame.getBytes(UTF_8).length).isLessThan(65_536));
        return new ChatEvents(frames.stream()
                .map(frame -> frame.substring("event:".length()).split("\ndata:", 2))
                .map(parts -> new Event(parts[0], Json.MAPPER.readTree(parts[1])))
                .toList());
    }

    public List<JsonNode> data(String kind) {
        return all.stream()
                .filter(event -> event.kind().equals(kind))
                .map(Event::data)
                .toList();
    }

    /** The text of a chat that must have ended well. */
    public String answer() {
        assertThat(all.get(all.size() - 1).kind()).as(all.toString()).isEqualTo("done");
        return data("chunk").stream().map(JsonNode::asString).collect(joining());
    }

    public List<JsonNode> toolResults() {
        return data("tool_result").stream().map(event -> event.path("result")).toList();
    }
}
