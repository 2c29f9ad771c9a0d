package dev.chartermcp.core.backend;

import dev.chartermcp.common.net.BatchedWrites;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.http.HttpMethod;
import java.net.InetSocketAddress;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import reactor.netty.Connection;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;
import reactor.netty.transport.AddressUtils;

/** The connections to one backend. Each event loop pools its own, so that a call stays on the thread it came in on. */
final class Connections implements AutoCloseable {
    /** Under the 5 s after which Node closes an idle connection, so that a write never meets a closed one. */
    private static final Duration MAX_IDLE = Duration.ofSeconds(4);

    private static final int CONNECT_TIMEOUT_MILLIS = 3_000;

    /** {@link TenantIsolation} bounds the calls, so none need wait for the pool. */
    private static final int MAX_CONNECTIONS = 16_384;

    /** Stray bytes that come late look like the next reply, so a backend that sent some gets a connection for each request. */
    private static final Duration NO_REUSE_AFTER_STRAY_BYTES = Duration.ofMinutes(1);

    private record Lane(EventLoop loop, HttpClient client) {}

    /** Clients that are set up for one URL, which spares parsing it for each request. */
    private record Destination(URI url, List<Lane> lanes) {}

    private final BackendAddress address;
    private final EventLoopGroup loops;
    private final ConnectionProvider pools;
    private volatile @Nullable Destination destination;
    private volatile long reuseFrom = System.nanoTime();

    Connections(String name, BackendAddress address, LoopResources loops) {
        this.address = address;
        this.loops = loops.onServer(LoopResources.DEFAULT_NATIVE);
        pools = ConnectionProvider.builder(name)
                .maxConnections(MAX_CONNECTIONS)
                .evictionPredicate(this::isUnfitForReuse)
                .evictInBackground(MAX_IDLE)
                .lifo()
                .build();
    }

    /** {@code target} is a path and query under the backend's URL. */
    HttpClient.RequestSender request(String method, String target) {
        URI url = address.url();
        Destination known = destination;
        if (known == null || !known.url().equals(url)) {
            known = destinationOf(url);
            destination = known;
        }
        return here(known.lanes()).request(HttpMethod.valueOf(method)).uri(url.getRawPath() + target);
    }

    @Override
    public void close() {
        pools.dispose();
    }

    private boolean isUnfitForReuse(Connection connection, ConnectionProvider.ConnectionMetadata use) {
        return !connection.channel().isActive()
                || !connection.isPersistent()
                || use.idleTime() >= MAX_IDLE.toMillis()
                || System.nanoTime() - reuseFrom < 0;
    }

    private static HttpClient here(List<Lane> lanes) {
        for (Lane lane : lanes) {
            if (lane.loop().inEventLoop()) {
                return lane.client();
            }
        }
        return lanes.get(ThreadLocalRandom.current().nextInt(lanes.size())).client();
    }

    private Destination destinationOf(URI url) {
        InetSocketAddress socket = socketOf(url);
        HttpClient plain = HttpClient.create(pools)
                .remoteAddress(() -> socket)
                .doOnChannelInit((observer, channel, remote) -> {
                    BatchedWrites.install(channel);
                    ExchangeCodec.install(
                            channel, () -> reuseFrom = System.nanoTime() + NO_REUSE_AFTER_STRAY_BYTES.toNanos());
                })
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_TIMEOUT_MILLIS);
        HttpClient client = url.getScheme().equals("https") ? plain.secure() : plain;
        List<Lane> lanes = new ArrayList<>();
        loops.forEach(loop -> lanes.add(new Lane((EventLoop) loop, client.runOn((EventLoop) loop))));
        return new Destination(url, lanes);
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
