package dev.chartermcp.testing;

import dev.chartermcp.common.Variables;
import dev.chartermcp.boot.standalone.CharterServer;
import dev.chartermcp.core.catalogue.EmbeddedBackends;
import dev.chartermcp.boot.standalone.Logging;
import dev.chartermcp.core.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.util.FileSystemUtils;

/** The adapter, started as its main method would, in front of a {@link FakeBackend}. */
public final class TestServer implements AutoCloseable {
    private static TestServer shared;

    public final FakeBackend backend = new FakeBackend();
    public final TestClock clock = new TestClock();

    private final Path dataDir = temporaryFolder();
    private final Map<String, String> variables = new HashMap<>();
    private CharterServer server;

    /** {@code settings} are {@code NAME=value}, over the defaults; {@code {backend}} stands for the backend's URL. */
    public TestServer(String... settings) {
        variables.putAll(Map.of(
                "PORT",
                "0",
                "MCP_HOST",
                "127.0.0.1",
                "DATA_DIR",
                dataDir.toString(),
                "BACKEND_URL",
                backend.url(),
                "MCP_API_KEY",
                FakeBackend.SERVICE_KEY,
                "RATE_LIMIT_MAX",
                "1000000"));
        Logging.configure("error", Logging.Target.STDOUT);
        start(settings);
    }

    /** One with the default settings, kept for the whole run, whose backend has forgotten the last test. */
    public static synchronized TestServer shared() {
        if (shared == null) {
            shared = new TestServer();
        }
        shared.backend.reset();
        return shared;
    }

    public TestClient client() {
        return TestClient.of(server.port());
    }

    public <T> T bean(Class<T> type) {
        return server.bean(type);
    }

    /** Keeps the data and the backend. */
    public void restart(String... changedSettings) {
        server.close();
        start(changedSettings);
    }

    @Override
    public void close() throws IOException {
        server.close();
        backend.close();
        FileSystemUtils.deleteRecursively(dataDir);
    }

    private void start(String... settings) {
        for (String setting : settings) {
            String[] pair = setting.split("=", 2);
            variables.put(pair[0], pair[1].replace("{backend}", backend.url()));
        }
        var environment = new Variables(variables);
        server = CharterServer.start(Settings.read(environment, Set.of()), EmbeddedBackends.NONE, List.of(clock));
    }

    private static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("charter");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
