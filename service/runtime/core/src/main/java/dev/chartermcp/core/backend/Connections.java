package dev.chartermcp.core.backend;

import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.AsciiString;
import java.net.InetSocketAddress;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import reactor.netty.resources.LoopResources;
import reactor.netty.tcp.TcpClient;
import reactor.netty.transport.AddressUtils;

/** The connections to one backend. Each event loop pools its own, so that a call stays on the thread it came in on. */
final class Connections implements AutoCloseable {
    private static final int CONNECT_TIMEOUT_MILLIS = 3_000;
    private static final AsciiString USER_AGENT = AsciiString.cached("Charter");
    private static final Set<HttpMethod> EXPECT_A_BODY = Set.of(HttpMethod.POST, HttpMethod.PUT, HttpMethod.PATCH);

    /** {@code host} is the value of that header. */
    private record Destination(URI url, AsciiString host, List<ConnectionPool> pools) {}

    private final BackendAddress address;
    private final EventLoopGroup loops;
    private final StrayBytes strayBytes = new StrayBytes();
    private volatile @Nullable Destination destination;

    Connections(BackendAddress address, LoopResources loops) {
        this.address = address;
        this.loops = loops.onServer(LoopResources.DEFAULT_NATIVE);
    }

    /** An exchange that has yet to be started. The request's target is a path and query at the backend's origin. */
    Exchange prepare(FullHttpRequest request, ReplyReceiver receiver) {
        URI url = address.url();
        Destination known = destination;
        if (known == null || !known.url().equals(url)) {
            known = moveTo(url);
        }
        HttpHeaders headers = request.headers();
        headers.set(HttpHeaderNames.HOST, known.host());
        if (!headers.contains(HttpHeaderNames.USER_AGENT)) {
            headers.add(HttpHeaderNames.USER_AGENT, USER_AGENT);
        }
        headers.remove(HttpHeaderNames.TRANSFER_ENCODING).remove(HttpHeaderNames.CONTENT_LENGTH);
        if (request.content().isReadable() || EXPECT_A_BODY.contains(request.method())) {
            headers.addInt(HttpHeaderNames.CONTENT_LENGTH, request.content().readableBytes());
        }
        return new Exchange(here(known.pools()), request, receiver);
    }

    @Override
    public synchronized void close() {
        Destination known = destination;
        if (known != null) {
            known.pools().forEach(ConnectionPool::close);
        }
    }

    private static ConnectionPool here(List<ConnectionPool> pools) {
        for (ConnectionPool pool : pools) {
            if (pool.isHere()) {
                return pool;
            }
        }
        return pools.get(ThreadLocalRandom.current().nextInt(pools.size()));
    }

    private synchronized Destination moveTo(URI url) {
        Destination known = destination;
        if (known != null && known.url().equals(url)) {
            return known;
        }
        close();
        InetSocketAddress socket = socketOf(url);
        TcpClient plain = TcpClient.newConnection()
                .remoteAddress(() -> socket)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS);
        TcpClient client = url.getScheme().equals("https") ? plain.secure() : plain;
        List<ConnectionPool> pools = new ArrayList<>();
        loops.forEach(loop -> pools.add(new ConnectionPool((EventLoop) loop, client, strayBytes)));
        known = new Destination(url, new AsciiString(url.getRawAuthority()), pools);
        destination = known;
        return known;
    }

    /** Through {@link URL}, since {@link URI} finds no host in a name with an underscore, such as a Compose service's. */
    private static InetSocketAddress socketOf(URI uri) {
        try {
            URL url = uri.toURL();
            return AddressUtils.createUnresolved(
                    url.getHost(), url.getPort() < 0 ? url.getDefaultPort() : url.getPort());
        } catch (MalformedURLException badPort) {
            throw new IllegalArgumentException(badPort);
        }
    }
}
