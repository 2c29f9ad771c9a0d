package dev.chartermcp.testing;

import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.tcp.TcpClient;
import reactor.netty.tcp.TcpServer;

/** One loopback address for whichever port it points at. As with a DNS name, open connections stay where they are. */
public final class TcpProxy implements AutoCloseable {
    private final DisposableServer server;
    private volatile int target;

    public TcpProxy(int port) {
        target = port;
        server = TcpServer.create()
                .host("127.0.0.1")
                .handle((in, out) -> Mono.usingWhen(
                        TcpClient.newConnection().host("127.0.0.1").port(target).connect(),
                        far -> far.outbound()
                                .send(in.receive().retain())
                                .then()
                                .or(out.send(far.inbound().receive().retain()).then()),
                        far -> Mono.fromRunnable(far::dispose)))
                .bindNow();
    }

    public int port() {
        return server.port();
    }

    public void pointAt(int port) {
        target = port;
    }

    @Override
    public void close() {
        server.disposeNow();
    }
}
