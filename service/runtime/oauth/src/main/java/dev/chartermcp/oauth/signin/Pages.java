package dev.chartermcp.oauth.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** HTML pages. The templates escape every value. */
@Component
final class Pages {
    /** It is public for the template's sake. */
    public record Problem(String heading, String message, String requestId) {}

    /** Being a component, this class loads them at start-up rather than on an event loop. */
    private static final Map<String, Template> TEMPLATES = Stream.of(
                    "consent", "connection", "connection-outcome", "problem")
            .collect(Collectors.toMap(
                    name -> name,
                    name -> Mustache.compiler()
                            .compile(source("page")
                                    .replace("<!-- content -->", source(name))
                                    .replace("<!-- where to get a key -->", source("key-help")))));

    static String render(String template, Record view) {
        return requireNonNull(TEMPLATES.get(template)).execute(view);
    }

    static Mono<ServerResponse> error(String heading, RequestRefusedException refusal, Trace trace) {
        return respond(refusal.status())
                .headers(headers -> refusal.headers().forEach(headers::set))
                .bodyValue(render("problem", new Problem(heading, refusal.message(), trace.requestId())));
    }

    /**
     * Three headers are as they are on purpose: {@code form-action} would block the redirect that follows the form, an
     * opener policy would cut a popup off from its client, and {@code no-referrer} makes the form's origin null.
     */
    static ServerResponse.BodyBuilder respond(int status) {
        return ServerResponse.status(status)
                .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                .cacheControl(CacheControl.noStore())
                .header(
                        "Content-Security-Policy",
                        "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'")
                .header("X-Frame-Options", "DENY")
                .header("Referrer-Policy", "same-origin");
    }

    private static String source(String name) {
        try {
            return new ClassPathResource(name + ".html", Pages.class).getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
