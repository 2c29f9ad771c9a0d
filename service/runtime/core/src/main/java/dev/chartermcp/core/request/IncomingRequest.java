package dev.chartermcp.core.request;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.core.settings.HttpSettings;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;
import org.springframework.web.reactive.function.server.ServerRequest;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;

/** One HTTP request, with what the front door knows of it. */
public record IncomingRequest(HttpServerRequest request, Trace trace, HttpSettings settings) {
    static final String ATTRIBUTE = IncomingRequest.class.getName();

    private static final String BEARER = "Bearer ";

    /** For a WebFlux route. */
    public static IncomingRequest of(ServerRequest request) {
        return (IncomingRequest) request.attribute(ATTRIBUTE).orElseThrow();
    }

    public @Nullable String header(CharSequence name) {
        return request.requestHeaders().get(name);
    }

    public String host() {
        return requireNonNullElse(header(HttpHeaderNames.HOST), "");
    }

    /** The path as sent, without its query or a final slash; the root is the empty string. */
    public String path() {
        String target = request.uri();
        int query = target.indexOf('?');
        int end = query < 0 ? target.length() : query;
        return target.substring(0, end > 0 && target.charAt(end - 1) == '/' ? end - 1 : end);
    }

    /** The Bearer token, or else the value of {@code X-API-Key}. */
    public @Nullable String credential() {
        String authorization = header(HttpHeaderNames.AUTHORIZATION);
        boolean bearer = authorization != null && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length());
        String credential = bearer ? requireNonNull(authorization).substring(BEARER.length()) : header("X-API-Key");
        return credential == null || credential.isBlank() ? null : credential.strip();
    }

    /** The origin that advertised URLs start with. No forwarded header has a say in it. */
    public String origin() {
        if (settings.publicUrl() != null) {
            return settings.publicUrl();
        }
        return Hosts.isLoopback(host())
                ? Hosts.canonicalOrigin("http://" + host())
                : "http://localhost:" + requireNonNull(request.hostAddress()).getPort();
    }

    /** Runs work on this connection's own thread. */
    public Scheduler eventLoop() {
        return Schedulers.fromExecutor(((Connection) request).channel().eventLoop());
    }

    /** Ends once the answer has left or the client has. A handler ends sooner, while its last write may still wait. */
    Mono<Void> whenAnswered() {
        return ((Connection) request).onTerminate();
    }

    public InetAddress peer() {
        return requireNonNull(request.remoteAddress()).getAddress();
    }

    /** The client's address for the log, which takes only a trusted proxy's word. */
    public String address() {
        return NetUtil.toAddressString(addresses().confirmed());
    }

    /** Whom the request counts against until a caller is known. */
    public RequestSource source() {
        return addresses().forLimits();
    }

    private ClientAddresses addresses() {
        return new ClientAddresses(peer(), request.requestHeaders(), settings.trustedProxies());
    }
}
