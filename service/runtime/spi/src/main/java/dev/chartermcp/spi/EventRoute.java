package dev.chartermcp.spi;

import java.util.Map;
import org.springframework.http.codec.ServerSentEvent;
import reactor.core.publisher.Flux;

/**
 * A GET route of server-sent events beside a catalogue's tools. Declare one as a bean. The server authenticates and
 * limits it as it does a tool, and until the first event a failure gets an HTTP status of its own.
 *
 * @param path under {@code /mcp}, as a pattern such as {@code /stream/{id}}
 * @param tool the read-only tool that shows the same. The route is switched off with it, and asks what it asks of a caller
 */
public record EventRoute(String catalogue, String path, String tool, Source source) {
    /** Makes one caller's events. It must not block, and must only read from the backend. */
    public interface Source {
        Flux<ServerSentEvent<String>> events(Map<String, String> pathVariables, CallerContext context);
    }
}
