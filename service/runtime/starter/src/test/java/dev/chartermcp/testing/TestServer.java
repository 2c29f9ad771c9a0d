package dev.chartermcp.testing;

import dev.chartermcp.boot.standalone.CharterServer;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.boot.standalone.Logging;
import dev.chartermcp.core.catalogue.EmbeddedBackends;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.CatalogueSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.util.FileSystemUtils;

/** The adapter, started as its main method would, with a {@link FakeBackend} behind the first catalogue. */
public final class TestServer implements AutoCloseable {
    private static final BackendContract FIRST = CatalogueSource.onClassPath(TestServer.class.getClassLoader())
            .catalogues()
            .get(0)
            .backend();

    /** The application around the starter. It takes the components of whichever catalogues are on the class path. */
    @EnableAutoConfiguration
    @ComponentScan({"dev.chartermcp.catalogues", "dev.chartermcp.fixture"})
    public static class Application {}

    private static TestServer shared;

    public final FakeBackend backend = new FakeBackend();
    public final TestClock clock = new TestClock();

    private final Path dataDir = temporaryFolder();
    private final Map<String, String> variables = new HashMap<>();
    private final UnaryOperator<Launch> adjustment;
    private final List<?> beans;
    private CharterServer server;

    /** {@code settings} are {@code NAME=value}, over the defaults; {@code {backend}} stands for the backend's URL. */
    public TestServer(String... settings) {
        this(UnaryOperator.identity(), List.of(), settings);
    }

    /** {@code adjustment} may give it other catalogues, and {@code beans} join its own. */
    public TestServer(UnaryOperator<Launch> adjustment, List<?> beans, String... settings) {
        this.adjustment = adjustment;
        this.beans = Stream.concat(Stream.of(clock), beans.stream()).toList();
        variables.putAll(Map.of(
                "PORT",
                "0",
                "MCP_HOST",
                "127.0.0.1",
                "DATA_DIR",
                dataDir.toString(),
                FIRST.urlSetting(),
                backend.url(),
                FIRST.credentialSetting(),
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
        Launch launch = adjustment.apply(new Launch(Application.class, variables, Map.of()));
        server = launch.start(launch.settings(Set.of()), EmbeddedBackends.NONE, beans);
    }

    private static Path temporaryFolder() {
        try {
            return Files.createTempDirectory("charter");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
