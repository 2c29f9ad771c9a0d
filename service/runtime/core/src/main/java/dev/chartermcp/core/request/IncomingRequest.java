package dev.chartermcp.core.request;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.net.BatchedWrites;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.web.reactive.function.server.ServerRequest;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.netty.Connection;

/** One HTTP request on one of Charter's paths. */
public final class IncomingRequest {
    /** The exchange's attribute that holds it. */
    public static final String ATTRIBUTE = IncomingRequest.class.getName();

    private static final String BEARER = "Bearer ";
    private static final InetAddress UNKNOWN = requireNonNull(NetUtil.createInetAddressFromIpAddressString("0.0.0.0"));

    private final ServerHttpRequest request;
    private final Trace trace;
    private final @Nullable String publicUrl;
    private final List<IpSubnetFilterRule> trustedProxies;
    private final @Nullable Connection connection;
    private Runnable release = () -> {};
    private boolean handled;

    public IncomingRequest(
            ServerHttpRequest request,
            Trace trace,
            @Nullable String publicUrl,
            List<IpSubnetFilterRule> trustedProxies) {
        this.request = request;
        this.trace = trace;
        this.publicUrl = publicUrl;
        this.trustedProxies = trustedProxies;
        this.connection = connectionOf(request);
    }

    /** For a route's handler function. */
    public static IncomingRequest of(ServerRequest request) {
        return (IncomingRequest) request.attribute(ATTRIBUTE).orElseThrow();
    }

    /** The path as sent, without its query or a final slash; the root is the empty string. */
    public static String pathOf(ServerHttpRequest request) {
        return Strings.CS.removeEnd(request.getPath().pathWithinApplication().value(), "/");
    }

    public String path() {
        return pathOf(request);
    }

    public Trace trace() {
        return trace;
    }

    public HttpHeaders headers() {
        return request.getHeaders();
    }

    public @Nullable String header(String name) {
        return headers().getFirst(name);
    }

    public String host() {
        return requireNonNullElse(header(HttpHeaders.HOST), "");
    }

    /** The Bearer token, or else the value of {@code X-API-Key}. A backend's keys may hold more than RFC 6750 allows. */
    public @Nullable String credential() {
        String authorization = header(HttpHeaders.AUTHORIZATION);
        boolean bearer = authorization != null && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length());
        String credential = bearer ? requireNonNull(authorization).substring(BEARER.length()) : header("X-API-Key");
        return credential == null || credential.isBlank() ? null : credential.strip();
    }

    /** The origin that advertised URLs start with. No forwarded header has a say in it. */
    public String origin() {
        if (publicUrl != null) {
            return publicUrl;
        }
        InetSocketAddress local = connection == null
                ? request.getLocalAddress()
                : (InetSocketAddress) connection.channel().localAddress();
        return Hosts.isLoopback(host())
                ? Hosts.canonicalOrigin("http://" + host())
                : "http://localhost" + (local == null ? "" : ":" + local.getPort());
    }

    /** Runs work on this connection's own thread. */
    public Scheduler eventLoop() {
        return connection == null
                ? Schedulers.immediate()
                : Schedulers.fromExecutor(connection.channel().eventLoop());
    }

    /** Has this connection's answers sent with the others of its event loop, as {@link BatchedWrites} explains. */
    public void batchWrites() {
        if (connection != null) {
            BatchedWrites.install(connection.channel());
        }
    }

    /** Runs {@code action} once the answer has left or the client has. A request has one such action. */
    public synchronized void onceAnswered(Runnable action) {
        release = action;
        if (handled) {
            action.run();
        }
    }

    /** Says that its handler has ended. Its last write may still wait, which matters if that is over the channel's 64 KB. */
    public synchronized void markHandled() {
        handled = true;
        Runnable action = release;
        if (connection == null || connection.channel().isWritable()) {
            action.run();
        } else {
            connection.onTerminate().subscribe(null, lost -> action.run(), action);
        }
    }

    /** Whether the socket's other end is on this machine, and no host application has put a forwarded address in its place. */
    public boolean isFromLoopback() {
        return peer().isLoopbackAddress()
                && connection != null
                && connection.channel().remoteAddress().equals(request.getRemoteAddress());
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
        return new ClientAddresses(peer(), headers(), trustedProxies);
    }

    /** A host application that takes a proxy's word leaves the address unresolved. */
    private InetAddress peer() {
        InetSocketAddress remote = request.getRemoteAddress();
        if (remote == null) {
            return UNKNOWN;
        }
        return remote.isUnresolved()
                ? requireNonNullElse(NetUtil.createInetAddressFromIpAddressString(remote.getHostString()), UNKNOWN)
                : remote.getAddress();
    }

    private static @Nullable Connection connectionOf(ServerHttpRequest request) {
        try {
            return ServerHttpRequestDecorator.<Object>getNativeRequest(request) instanceof Connection netty
                    ? netty
                    : null;
        } catch (IllegalStateException mockOfATest) {
            return null;
        }
    }
}
