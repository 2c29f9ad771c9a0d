package dev.chartermcp.oauth.signin;

import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.oauth.grants.SigningSecrets;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseCookie;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Asks a browser to sign in before it connects or disconnects a backend, and says how that ended. */
@Component
final class ConnectionPage {

    /** What the template shows. It is public for the template's sake. */
    public record View(
            String service,
            String catalogue,
            boolean connects,
            String backend,
            @Nullable String provider,
            KeyField key,
            String change,
            @Nullable String problem) {}

    /** Likewise. */
    public record Outcome(String service, String catalogue, String user, boolean connected, String backend) {}

    private final Settings settings;
    private final SigningSecrets secrets;
    private final Clock clock;

    ConnectionPage(Settings settings, SigningSecrets secrets, Clock clock) {
        this.settings = settings;
        this.secrets = secrets;
        this.clock = clock;
    }

    /** The host at which users of a catalogue authorise this server, if they do. */
    static @Nullable String backendOf(ServedCatalogue catalogue) {
        return catalogue.settings().actAs() instanceof ActAs.Connect connect
                ? connect.authorizeUrl().getAuthority()
                : null;
    }

    /** Without a {@code link}, it offers to disconnect. */
    Mono<ServerResponse> ask(
            ServedCatalogue catalogue, @Nullable String link, ServerRequest request, @Nullable String problem) {
        ResponseCookie cookie = SignIns.cookie(request);
        var change = new ConnectionChange(
                Unguessable.token(),
                Digests.sha256(cookie.getValue()),
                clock.millis() + SignIns.LIFETIME.toMillis(),
                catalogue.name(),
                link);
        return secrets.seal(change)
                .map(formToken -> new View(
                        catalogue.contract().title(),
                        catalogue.name(),
                        link != null,
                        String.valueOf(backendOf(catalogue)),
                        KeyField.providerFor(catalogue, settings),
                        KeyField.of(catalogue, settings),
                        formToken,
                        problem))
                .flatMap(view -> Pages.respond(problem == null ? 200 : 400)
                        .cookie(cookie)
                        .bodyValue(Pages.render("connection", view)));
    }

    /** What this browser was asked about; otherwise a 403. */
    Mono<ConnectionChange> open(String sealed, ServerRequest request) {
        String browser = Digests.sha256(SignIns.cookie(request).getValue());
        return secrets.open(sealed, ConnectionChange.class)
                .filter(change -> browser.equals(change.inBrowser()) && clock.millis() < change.until())
                .switchIfEmpty(Mono.error(SignIns::stale));
    }

    Mono<ServerResponse> done(ServedCatalogue catalogue, @Nullable String user, boolean connected) {
        var outcome = new Outcome(
                catalogue.contract().title(),
                catalogue.name(),
                String.valueOf(user),
                connected,
                String.valueOf(backendOf(catalogue)));
        return Pages.respond(200).bodyValue(Pages.render("connection-outcome", outcome));
    }
}
