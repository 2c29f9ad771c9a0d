package dev.chartermcp.oauth.signin;

import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.oauth.clients.Client;
import dev.chartermcp.oauth.clients.RedirectUris;
import dev.chartermcp.spi.Scope;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseCookie;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Tells the user who asks, for what, and where the browser goes next. */
@Component
final class ConsentPage {
    /** What the template shows. It is public for the template's sake. */
    public record View(
            String client,
            @Nullable String publisher,
            String service,
            long readTools,
            long writeTools,
            boolean writes,
            String destination,
            boolean onThisDevice,
            @Nullable String provider,
            @Nullable String backend,
            KeyField key,
            String signIn,
            @Nullable String problem) {}

    private final Settings settings;
    private final SignIns signIns;
    private final Catalogues catalogues;

    ConsentPage(Settings settings, SignIns signIns, Catalogues catalogues) {
        this.settings = settings;
        this.signIns = signIns;
        this.catalogues = catalogues;
    }

    Mono<ServerResponse> show(SignIn signIn, ResponseCookie cookie, @Nullable String problem) {
        return signIns.seal(signIn)
                .flatMap(formToken -> Pages.respond(problem == null ? 200 : 400)
                        .cookie(cookie)
                        .bodyValue(Pages.render("consent", view(signIn, formToken, problem))));
    }

    private View view(SignIn signIn, String formToken, @Nullable String problem) {
        ServedCatalogue catalogue = signIn.catalogueIn(catalogues);

        long readTools = catalogue.settings().tools().stream()
                .filter(tool -> tool.scope() == Scope.READ)
                .count();
        String clientId = signIn.terms().clientId();
        URI redirect = signIn.terms().redirectUri();
        return new View(
                signIn.clientName(),
                Client.isDocumentUrl(clientId) ? URI.create(clientId).getHost() : null,
                catalogue.contract().title(),
                readTools,
                catalogue.settings().tools().size() - readTools,
                signIn.scopes().contains(Scope.WRITE),
                redirect.getAuthority(),
                RedirectUris.isLoopback(redirect) || !redirect.getScheme().startsWith("http"),
                KeyField.providerFor(catalogue, settings),
                ConnectionPage.backendOf(catalogue),
                KeyField.of(catalogue, settings),
                formToken,
                problem);
    }
}
