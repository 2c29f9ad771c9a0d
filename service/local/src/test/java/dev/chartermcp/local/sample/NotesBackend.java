package dev.chartermcp.local.sample;

import dev.chartermcp.local.ApiException;
import dev.chartermcp.local.Blocking;
import dev.chartermcp.local.EmbeddedBackend;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** The smallest backend that shows what the host does. */
final class NotesBackend implements EmbeddedBackend {
    @Override
    public String catalogue() {
        return "notes";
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

        @GetMapping("/hooks/missing")
        Mono<Void> missing() {
            return Blocking.run(() -> {
                throw ApiException.notFound("Hook");
            });
        }
    }
}
