package dev.chartermcp.embedded.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.Blocking;
import dev.chartermcp.embedded.EmbeddedBackend;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Operation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** The smallest backend that shows what the host does. */
final class NotesBackend implements EmbeddedBackend {
    @Override
    public String catalogue() {
        return "notes";
    }

    @Override
    public BackendContract contract() {
        JsonNode note = Json.MAPPER.readTree("{\"properties\": {\"text\": {\"type\": \"string\", \"minLength\": 1}}}");
        var add = new Operation(
                "addNote",
                "POST",
                "/notes",
                List.of(),
                new Operation.Body("application/json", true, note, Map.of()),
                List.of(),
                List.of(),
                List.of());
        return new BackendContract(
                "NOTES_URL",
                "NOTES_KEY",
                "NOTES_HEADER",
                null,
                null,
                null,
                List.of(),
                null,
                null,
                null,
                null,
                null,
                List.of(add));
    }

    record Note(String text) {}

    @RestController
    record Routes(JdbcClient jdbc) {
        @PostMapping("/notes")
        Mono<Integer> add(@RequestBody Note note) {
            return Blocking.call(() -> {
                jdbc.sql("INSERT INTO notes VALUES (?)").param(note.text()).update();
                return jdbc.sql("SELECT count(*) FROM notes")
                        .query(Integer.class)
                        .single();
            });
        }

        /** Each event comes from a timer's thread, and names the thread that writes it. */
        @GetMapping("/hooks/events")
        Mono<Void> events(ServerHttpResponse response) {
            return response.writeAndFlushWith(Flux.interval(Duration.ofMillis(50))
                    .onBackpressureBuffer()
                    .take(3)
                    .map(tick -> Mono.fromSupplier(() -> response.bufferFactory()
                            .wrap((Thread.currentThread().getName() + "\n").getBytes(UTF_8)))));
        }

        @GetMapping("/hooks/missing")
        Mono<Void> missing() {
            return Blocking.run(() -> {
                throw ApiException.notFound("Hook");
            });
        }
    }
}
