package dev.chartermcp.boot.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.boot.connect.ClientSetups;
import dev.chartermcp.boot.connect.HttpServerEntry;
import dev.chartermcp.core.auth.Challenges;
import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.core.auth.LocalKey;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.Endpoints;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.Hosts;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.Narrowing;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.web.CharterRequestHandler;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebHandler;
import reactor.core.publisher.Mono;

/**
 * Answers a browser at an MCP endpoint with the 401 and the challenge that anyone gets, and a page as their body. Anyone may
 * ask, so it tells only the catalogues' titles and addresses.
 */
public final class FrontPage {
    private final PageTemplate template = PageTemplate.load();
    private final Settings settings;
    private final Catalogues catalogues;
    private final Endpoints endpoints;
    private final Challenges challenges;
    private final LocalKey localKey;
    private final CharterRequestHandler requests;

    FrontPage(
            Settings settings,
            Catalogues catalogues,
            Endpoints endpoints,
            Challenges challenges,
            LocalKey localKey,
            CharterRequestHandler requests) {
        this.settings = settings;
        this.catalogues = catalogues;
        this.endpoints = endpoints;
        this.challenges = challenges;
        this.localKey = localKey;
        this.requests = requests;
    }

    /** Empty unless a browser with no credential opens an endpoint. */
    public Optional<WebHandler> handlerOf(ServerWebExchange exchange) {
        ServerHttpRequest request = exchange.getRequest();
        if (!isFromAPerson(request)) {
            return Optional.empty();
        }
        return endpoints
                .catalogueAt(IncomingRequest.pathOf(request))
                .map(catalogue -> same -> requests.handle(same, () -> answer(same, catalogue)));
    }

    /** Java's own client asks for HTML unless it is told otherwise. Behind a proxy's login, a browser sends Basic. */
    private static boolean isFromAPerson(ServerHttpRequest request) {
        if (!request.getMethod().equals(HttpMethod.GET)) {
            return false;
        }
        HttpHeaders headers = request.getHeaders();
        String accept = String.join(",", headers.getOrEmpty(HttpHeaders.ACCEPT)).toLowerCase(Locale.ROOT);
        return accept.startsWith(MediaType.TEXT_HTML_VALUE)
                && !accept.contains(MediaType.APPLICATION_JSON_VALUE)
                && !accept.contains(MediaType.TEXT_EVENT_STREAM_VALUE)
                && !requireNonNullElse(headers.getFirst(HttpHeaders.USER_AGENT), "")
                        .startsWith("Java/")
                && requireNonNullElse(headers.getFirst(HttpHeaders.AUTHORIZATION), "Basic ")
                        .startsWith("Basic ")
                && !headers.containsHeader("X-API-Key");
    }

    private Mono<Void> answer(ServerWebExchange exchange, ServedCatalogue catalogue) {
        IncomingRequest incoming = exchange.getRequiredAttribute(IncomingRequest.ATTRIBUTE);
        String base = originOf(exchange.getRequest(), incoming)
                + exchange.getRequest().getPath().contextPath().value();
        // With the prefix, an endpoint is reached both directly and through a proxy that strips it.
        String path = (incoming.path() + "/").startsWith(Endpoints.PREFIX + "/")
                ? incoming.path()
                : Endpoints.PREFIX + incoming.path();
        boolean local = localKey.value().isPresent() && DevKey.isLocal(incoming);
        boolean signsIn = settings.oauth().enabled() && !local;
        var server = new HttpServerEntry(
                catalogue.name(),
                base + path + Narrowing.of(exchange.getRequest()).asQuery(),
                signsIn ? null : HttpServerEntry.YOUR_KEY);
        List<PageTemplate.Link> others = catalogues.all().stream()
                .filter(other -> !other.name().equals(catalogue.name()))
                .map(other -> new PageTemplate.Link(other.contract().title(), base + Endpoints.pathOf(other.name())))
                .toList();
        String html = template.render(new PageTemplate.View(
                catalogue.contract().title(), server.url(), local, signsIn, ClientSetups.of(server, null), others));

        ServerHttpResponse response = exchange.getResponse();
        response.setStatusCode(HttpStatus.UNAUTHORIZED);
        response.getHeaders().set(HttpHeaders.WWW_AUTHENTICATE, challenges.missingCredential(incoming, catalogue));
        response.getHeaders().setContentType(new MediaType(MediaType.TEXT_HTML, UTF_8));
        PageHeaders.set(response.getHeaders(), template.allowed());
        return response.writeWith(
                Mono.fromSupplier(() -> response.bufferFactory().wrap(html.getBytes(UTF_8))));
    }

    /** With no public URL it is the one that the reader typed. The page is never cached, so a false one misleads only its sender. */
    private String originOf(ServerHttpRequest request, IncomingRequest incoming) {
        if (settings.http().publicUrl() != null || !Hosts.isAuthority(incoming.host())) {
            return incoming.origin();
        }
        boolean secure = request.getSslInfo() != null || "https".equals(incoming.header("X-Forwarded-Proto"));
        return Hosts.canonicalOrigin((secure ? "https://" : "http://") + incoming.host());
    }
}
