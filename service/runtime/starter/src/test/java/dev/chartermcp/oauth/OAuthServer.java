package dev.chartermcp.oauth;

import dev.chartermcp.testing.TestServer;
import java.util.stream.Stream;

/** One server for the tests of signing in with a key. It serves both catalogues from one scripted backend. */
public final class OAuthServer {
    public static final String ORIGIN = "https://charter.example";

    private static final TestServer SHARED = start();

    private OAuthServer() {}

    public static TestServer shared() {
        SHARED.backend.reset();
        return SHARED;
    }

    public static TestServer start(String... settings) {
        return new TestServer(Stream.concat(
                        Stream.of("PUBLIC_URL=" + ORIGIN, "NOTES_URL={backend}", "NOTES_TOKEN=notes-token"),
                        Stream.of(settings))
                .toArray(String[]::new));
    }
}
