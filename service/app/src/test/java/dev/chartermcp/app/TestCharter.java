package dev.chartermcp.app;

import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.boot.standalone.Logging;
import dev.chartermcp.server.ServerMain;
import dev.chartermcp.testing.OAuthClient;
import dev.chartermcp.testing.TestClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.util.FileSystemUtils;

/** All of {@code charter.jar} in this JVM, on a data folder of its own. */
final class TestCharter implements AutoCloseable {
    private static TestCharter shared;

    final Launch launch;
    private final Charter charter;

    TestCharter(Map<String, String> settings) {
        Map<String, String> variables = new HashMap<>(Map.of("PORT", "0", "DATA_DIR", temporaryFolder()));
        List.of("MAX", "GLOBAL", "TOOL", "AI").forEach(limit -> variables.put("RATE_LIMIT_" + limit, "1000000"));
        variables.putAll(settings);
        launch = new Launch(ServerMain.class, variables, Map.of());
        Logging.configure("warn", Logging.Target.STDOUT);
        charter = new Charter(Charter.settings(launch), launch);
    }

    /** One with the default settings, kept for the whole run. Tests keep apart by using tenants of their own. */
    static synchronized TestCharter shared() {
        if (shared == null) {
            shared = new TestCharter(Map.of());
        }
        return shared;
    }

    /** With no credential. */
    TestClient client() {
        return TestClient.of(charter.server().port());
    }

    TestClient newOrganization() {
        return tenant("org-" + UUID.randomUUID(), null);
    }

    /** With a user, the key has user scope. */
    TestClient tenant(String organization, String user) {
        return client().as(new EmbeddedKeys(launch).create(organization, user));
    }

    /** The same tenant, holding an OAuth access token in place of its key. */
    TestClient signedIn(String organization, String user) {
        var oauth = new OAuthClient(this::client);
        return oauth.using(oauth.signIn(new EmbeddedKeys(launch).create(organization, user)));
    }

    @Override
    public void close() throws IOException {
        charter.close();
        FileSystemUtils.deleteRecursively(Charter.variablesOf(launch).dataDir());
    }

    private static String temporaryFolder() {
        try {
            return Files.createTempDirectory(Path.of("target"), "data").toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
