package dev.chartermcp.server.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.server.observe.Trace;
import dev.chartermcp.server.settings.Hosts;
import dev.chartermcp.server.settings.HttpSettings;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.reactive.function.server.ServerRequest;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;

/** One HTTP request, with what the front door knows of it. */
public record Visit(HttpServerRequest request, Trace trace, HttpSettings settings) {
    static final String ATTRIBUTE = Visit.class.getName();

    private static final String BEARER = "Bearer ";

    /** For a WebFlux route. */
    public static Visit of(ServerRequest request) {
        return (Visit) request.attribute(ATTRIBUTE).orElseThrow();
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

    public InetAddress peer() {
        return requireNonNull(request.remoteAddress()).getAddress();
    }

    /** The client's address: the nearest hop that is not a trusted proxy. */
    public String address() {
        InetAddress address = peer();
        List<String> forwarded = request.requestHeaders().getAll("X-Forwarded-For");
        String[] hops = String.join(
                        ",", forwarded.isEmpty() ? request.requestHeaders().getAll("X-Real-IP") : forwarded)
                .split(",", -1);
        for (int i = hops.length - 1; i >= 0 && isTrustedProxy(address); i--) {
            InetAddress before = NetUtil.createInetAddressFromIpAddressString(hops[i].strip());
            if (before == null) {
                break;
            }
            address = before;
        }
        return NetUtil.toAddressString(address);
    }

    private boolean isTrustedProxy(InetAddress address) {
        var socket = new InetSocketAddress(address, 0);
        return settings.trustedProxies().stream().anyMatch(range -> range.matches(socket));
    }
}
