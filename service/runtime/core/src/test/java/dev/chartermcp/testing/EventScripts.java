package dev.chartermcp.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import java.util.List;
import reactor.core.publisher.Flux;
import tools.jackson.databind.JsonNode;

/** Server-sent events, as a fake backend sends them and as a test reads them. */
public final class EventScripts {
    private EventScripts() {}

    /** Each event is its name, a space and its data. The stream then ends. */
    public static FakeBackend.Script sending(String... events) {
        return sending(Flux.just(events));
    }

    public static FakeBackend.Script sending(Flux<String> events) {
        return (request, response) -> response.sse()
                .sendString(events.map(event -> "event: " + event.replaceFirst(" ", "\ndata: ") + "\n\n"), UTF_8)
                .then();
    }

    /** The data of each event in a finished stream. */
    public static List<JsonNode> received(Answer stream) {
        assertThat(stream.header("Content-Type")).as(stream.text()).startsWith("text/event-stream");
        return stream.text()
                .lines()
                .filter(line -> line.startsWith("data:"))
                .map(line -> Json.MAPPER.readTree(line.substring("data:".length())))
                .toList();
    }
}
