package dev.chartermcp.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** A real {@code redis-server} on loopback. Tests that need one run only with {@code -Dcharter.test.redis=true}. */
public final class TestRedis implements AutoCloseable {

    public static final String PROPERTY = "charter.test.redis";

    private static final String PASSWORD = "p@ss";

    private final int port;
    private final String password;
    private final String configuration;
    private final String[] options;
    private Path folder;
    private Process process;

    public TestRedis() throws IOException {
        this(PASSWORD, "save \"\"\nrepl-diskless-sync-delay 0\nmasterauth " + PASSWORD);
    }

    private TestRedis(String password, String configuration, String... options) throws IOException {
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        this.password = password;
        this.configuration = "bind 127.0.0.1\nport %d\nrequirepass %s\n%s\n".formatted(port, password, configuration);
        this.options = options;
        start();
    }

    /** A Sentinel that knows this server as the primary called {@code main}. */
    public TestRedis sentinel(String ownPassword) throws IOException {
        return new TestRedis(
                ownPassword,
                "sentinel monitor main 127.0.0.1 %d 1\nsentinel auth-pass main %s".formatted(port, PASSWORD),
                "--sentinel");
    }

    public String url() {
        return urlAt(port);
    }

    public static String urlAt(int port) {
        return "redis://:p%40ss@127.0.0.1:" + port + "/1";
    }

    public int port() {
        return port;
    }

    /** It starts empty each time. */
    public void start() throws IOException {
        folder = Files.createTempDirectory("redis");
        Path file = Files.writeString(folder.resolve("redis.conf"), configuration);
        process = new ProcessBuilder(Stream.concat(Stream.of("redis-server", file.toString()), Stream.of(options))
                        .toList())
                .directory(folder.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        await().ignoreExceptions().untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    }

    /** What {@code redis-cli} prints for a command, in the database of {@link #url}. */
    public String run(String command) throws IOException {
        return run(command.split(" ", -1));
    }

    public String run(String... words) throws IOException {
        String database = options.length == 0 ? "1" : "0";
        var cli = new ProcessBuilder(Stream.concat(
                        Stream.of("redis-cli", "-h", "127.0.0.1", "-p", "" + port, "-n", database), Stream.of(words))
                .toList());
        cli.environment().put("REDISCLI_AUTH", password);
        return new String(cli.start().getInputStream().readAllBytes(), UTF_8).strip();
    }

    public void follow(TestRedis primary) throws IOException {
        run("REPLICAOF 127.0.0.1 " + primary.port);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> run("INFO replication").contains("master_link_status:up"));
    }

    /** After this it cannot save. */
    public void removeFolder() {
        try {
            FileSystemUtils.deleteRecursively(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
        removeFolder();
    }
}
