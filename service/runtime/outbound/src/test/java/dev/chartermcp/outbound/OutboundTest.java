package dev.chartermcp.outbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.chartermcp.outbound.OutboundException.Reason;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

class OutboundTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final AtomicInteger GUARDED_CONNECTIONS = new AtomicInteger();
    private static final DisposableServer GUARDED = server().doOnChannelInit(
                    (observer, channel, address) -> GUARDED_CONNECTIONS.incrementAndGet())
            .bindNow();
    private static final DisposableServer SITE = server().compress(true).bindNow();

    private final List<String> lookUps = new CopyOnWriteArrayList<>();
    private final Outbound outbound = new Outbound(List.of("site.test", "mirror.test"), Assertions::fail, host -> {
        lookUps.add(host);
        if (host.equals("unknown.test")) {
            throw new UnknownHostException(host);
        }
        return List.of(LOOPBACK);
    });

    @AfterAll
    static void stop() {
        GUARDED.disposeNow();
        SITE.disposeNow();
    }

    @Test
    void connectsToTheAddressItCheckedUnderTheNameItWasGiven() {
        var request = OutboundRequest.of("patch", " " + site("/café menu?q=100%&a=%20#top"))
                .withHeader("Host", "guarded.test")
                .withBody("text/plain", "é日本");

        assertThat(outbound.send(request).block().text())
                .isEqualTo("PATCH site.test:%d /caf%%C3%%A9%%20menu?q=100%%25&a=%%20 null é日本", SITE.port());
        assertThat(lookUps).containsExactly("site.test");
    }

    @Test
    void neverConnectsToARefusedAddressDirectlyOrByRedirect() {
        for (String host : List.of("guarded.test", "127.0.0.1")) {
            String url = "http://" + host + ":" + GUARDED.port() + "/";
            assertThat(failure(OutboundRequest.get(url))).isEqualTo(Reason.URL_NOT_ALLOWED);
            assertThat(failure(OutboundRequest.get(site("/to/" + url)).withMaxRedirects(3)))
                    .isEqualTo(Reason.URL_NOT_ALLOWED);
        }
        assertThat(GUARDED_CONNECTIONS).hasValue(0);
    }

    @Test
    void credentialsFollowARedirectOnlyWithinTheirOrigin() {
        assertThat(postRedirectedTo("/next")).startsWith("GET site.test").endsWith("/next secret ");
        assertThat(postRedirectedTo("http://mirror.test:" + SITE.port() + "/next"))
                .startsWith("GET mirror.test")
                .endsWith("/next null ");
    }

    @Test
    void followsNoRedirectUnlessAsked() {
        assertThat(outbound.send(OutboundRequest.get(site("/to//next"))).block().status())
                .isEqualTo(302);
    }

    @Test
    void stopsAtItsLimits() {
        assertThat(failure(OutboundRequest.get(site("/to//to//to//next")).withMaxRedirects(2)))
                .isEqualTo(Reason.TOO_MANY_REDIRECTS);
        assertThat(failure(OutboundRequest.get(site("/large")).withMaxBytes(10_000)))
                .isEqualTo(Reason.RESPONSE_TOO_LARGE);
        assertThat(failure(OutboundRequest.get(site("/drip")).withTimeout(Duration.ofMillis(300))))
                .isEqualTo(Reason.URL_TIMED_OUT);
    }

    @Test
    void namesOtherFailures() {
        assertThat(failure(OutboundRequest.get("http://unknown.test:" + SITE.port())))
                .isEqualTo(Reason.URL_UNREACHABLE);
        assertThat(failure(OutboundRequest.get(site("/")).withHeader("X-Note", "a\r\nX-Other: b")))
                .isEqualTo(Reason.INVALID_HEADER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "site.test/page",
                "file:///notes.txt",
                "ftp://site.test/",
                "http://",
                "http://a:b@site.test/",
                "http://site.test:99999/"
            })
    void refusesWhatIsNoPlainHttpUrlBeforeAnyLookUp(String url) {
        assertThat(failure(OutboundRequest.get(url))).isEqualTo(Reason.INVALID_URL);
        assertThat(lookUps).isEmpty();
    }

    private String postRedirectedTo(String location) {
        var request = OutboundRequest.of("POST", site("/to/" + location))
                .withHeader("X-Key", "secret")
                .withBody("text/plain", "body");
        return outbound.send(request.withMaxRedirects(1)).block().text();
    }

    private Reason failure(OutboundRequest request) {
        return catchThrowableOfType(
                        OutboundException.class, () -> outbound.send(request).block())
                .reason();
    }

    private static String site(String path) {
        return "http://site.test:" + SITE.port() + path;
    }

    private static HttpServer server() {
        return HttpServer.create()
                .bindAddress(() -> new InetSocketAddress(LOOPBACK, 0))
                .handle(OutboundTest::answer);
    }

    private static Publisher<Void> answer(HttpServerRequest request, HttpServerResponse response) {
        String uri = request.uri();
        if (uri.startsWith("/to/")) {
            return response.sendRedirect(uri.substring("/to/".length()));
        }
        var headers = request.requestHeaders();
        Publisher<String> text = switch (uri) {
            case "/large" -> Mono.just("a".repeat(1_000_000));
            case "/drip" -> Flux.interval(Duration.ofMillis(20)).map(tick -> ".");
            default ->
                request.receive()
                        .aggregate()
                        .asString(StandardCharsets.UTF_8)
                        .defaultIfEmpty("")
                        .map(body -> String.join(
                                " ", request.method().name(), headers.get("Host"), uri, headers.get("X-Key"), body));
        };
        return response.sendString(text, StandardCharsets.UTF_8);
    }
}
