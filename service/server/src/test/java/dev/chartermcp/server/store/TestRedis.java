package dev.chartermcp.server.store;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** A real {@code redis-server} on loopback. Tests that need one run only with {@code -Dcharter.test.redis=true}. */
public final class TestRedis implements AutoCloseable {

    public static final String PROPERTY = "charter.test.redis";

    private final int port;
    private Process process;

    public TestRedis() throws IOException {
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        start();
    }

    public String url() {
        return "redis://:p%40ss@127.0.0.1:" + port + "/1";
    }

    public void start() throws IOException {
        process = new ProcessBuilder(
                        "redis-server",
                        "--bind",
                        "127.0.0.1",
                        "--port",
                        "" + port,
                        "--save",
                        "",
                        "--requirepass",
                        "p@ss")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        await().ignoreExceptions().untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    }

    /** {@code STOP} makes it hang, and {@code CONT} brings it back. */
    public void signal(String name) throws IOException {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .start()
                .onExit()
                .join();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
