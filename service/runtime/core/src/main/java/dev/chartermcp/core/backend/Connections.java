package dev.chartermcp.core.backend;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.util.AsciiString;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.netty.resources.LoopResources;

/** The connections to one of a backend's hosts. Each event loop pools its own, so that a call stays on the thread it came in on. */
final class Connections implements AutoCloseable {

    private static final AsciiString USER_AGENT = AsciiString.cached("Charter");
    private static final Set<HttpMethod> EXPECT_A_BODY = Set.of(HttpMethod.POST, HttpMethod.PUT, HttpMethod.PATCH);

    /** {@code host} is the value of that header. */
    private record Destination(URI url, AsciiString host, Network.Way way, List<ConnectionPool> pools) {}

    private final Supplier<URI> address;
    private final Network network;
    private final EventLoopGroup loops;
    private final StrayBytes strayBytes = new StrayBytes();
    private volatile @Nullable Destination destination;

    /** {@code address} is asked for each request. */
    Connections(Supplier<URI> address, Network network, LoopResources loops) {
        this.network = network;
        this.address = address;
        this.loops = loops.onServer(LoopResources.DEFAULT_NATIVE);
    }

    URI url() {
        return address.get();
    }

    /** An exchange that has yet to be started. The request's target is a path and query at the origin of {@code url}, as {@link #url} gave it. */
    Exchange prepare(URI url, FullHttpRequest request, ReplyReceiver receiver) {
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
        known.way().addressing().accept(request);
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
        Network.Way way = network.to(url);
        List<ConnectionPool> pools = new ArrayList<>();
        loops.forEach(loop -> pools.add(new ConnectionPool((EventLoop) loop, way, strayBytes)));
        known = new Destination(url, new AsciiString(url.getRawAuthority()), way, pools);
        destination = known;
        return known;
    }
}
