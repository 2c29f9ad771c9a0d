package dev.chartermcp.embedded.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.host.BackendHandle;
import dev.chartermcp.embedded.host.BackendHost;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackendHostTest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final String NOTE = "{\"text\": \"hello\"}";

    @TempDir
    Path dataDir;

    /** An owner in another process, which lives until it is killed. */
    public static void main(String[] arguments) throws IOException {
        try (BackendHandle owner = BackendHost.share(new NotesBackend(), settings(Path.of(arguments[0])))) {
            System.out.println("ready " + owner.url());
            System.in.readAllBytes();
        }
    }

    @Test
    void aFollowerUsesTheOwnerAndTakesOverWhenItIsKilled() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process owner = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        BackendHostTest.class.getName(),
                        dataDir.toString())
                .redirectErrorStream(true)
                .start();
        try {
            String ready = owner.inputReader()
                    .lines()
                    .filter(line -> line.startsWith("ready "))
                    .findFirst()
                    .orElseThrow();
            URI ownerUrl = URI.create(ready.substring("ready ".length()));
            try (BackendHandle first = share();
                    BackendHandle second = share()) {
                assertThat(first.url()).isEqualTo(ownerUrl);
                assertThat(post(first, NOTE)).isEqualTo("200 1");

                owner.destroyForcibly().waitFor();
                await().until(() -> !first.url().equals(ownerUrl) && first.url().equals(second.url()));

                assertThat(post(first, NOTE)).isEqualTo("200 2");
                assertThat(post(second, NOTE)).isEqualTo("200 3");
            }
        } finally {
            owner.destroyForcibly();
        }
    }

    @Test
    void onlyHooksAreOpenAndEveryFailureHasTheContractsShape() throws Exception {
        try (BackendHandle backend = share()) {
            assertThat(send(request(backend, "/notes"))).startsWith("401").contains("INVALID_SERVICE_KEY");
            assertThat(send(request(backend, "/notes").header("Authorization", "Bearer wrong")))
                    .startsWith("401");
            assertThat(send(request(backend, "/hooks/missing")))
                    .isEqualTo("404 {\"error\":\"Hook not found.\",\"code\":\"NOT_FOUND\"}");
            assertThat(send(request(backend, "/hooks/no-such-route"))).isEqualTo("404 ");
            assertThat(post(backend, "{\"text\": ")).startsWith("400").contains("VALIDATION_ERROR");
            assertThat(post(backend, "{\"text\": \"\"}")).startsWith("400").contains("text must be");
            assertThat(post(backend, "{}"))
                    .startsWith("500")
                    .contains("INTERNAL_ERROR")
                    .doesNotContain("SQL");
            assertThat(post(backend, "{\"text\": \"" + "a".repeat(1_000_000) + "\"}"))
                    .isEqualTo("200 1");
        }
    }

    @Test
    void refusesToRunInProductionOrBesideAnotherOwner() {
        var production = new Variables(Map.of("DATA_DIR", dataDir.toString(), "NODE_ENV", "production"));
        assertThatThrownBy(() -> BackendHost.share(new NotesBackend(), production))
                .hasMessageContaining("production");
        assertThat(dataDir).isEmptyDirectory();

        BackendHandle owner = share();
        try (owner) {
            assertThatThrownBy(() -> BackendHost.own(new NotesBackend(), settings(dataDir)))
                    .hasMessageContaining("Another process");
        }
    }

    @Test
    void aloneItTakesTheSecretAndItsHeaderFromTheSettings() throws Exception {
        assertThatThrownBy(() -> BackendHost.alone(new NotesBackend(), settings(dataDir), 0))
                .hasMessageContaining("NOTES_KEY");

        var settings = Map.of("DATA_DIR", dataDir.toString(), "NOTES_KEY", "chosen", "NOTES_HEADER", "X-Key");
        try (BackendHandle alone = BackendHost.alone(new NotesBackend(), new Variables(settings), 0);
                BackendHandle follower = share()) {
            assertThat(alone.secret()).isEqualTo("chosen");
            assertThat(post(alone, NOTE)).isEqualTo("200 1");
            assertThat(post(follower, NOTE)).isEqualTo("200 2");
            assertThat(send(request(alone, "/notes").header("X-Key", "chosen"))).startsWith("405");
        }
    }

    @Test
    void aStreamIsWrittenByItsConnectionsThreadAlone() throws Exception {
        try (BackendHandle backend = share()) {
            assertThat(HTTP.send(request(backend, "/hooks/events").build(), BodyHandlers.ofLines())
                            .body())
                    .hasSize(3)
                    .allMatch(thread -> thread.startsWith("reactor-http-"));
        }
    }

    private BackendHandle share() {
        return BackendHost.share(new NotesBackend(), settings(dataDir));
    }

    private static Variables settings(Path dataDir) {
        return new Variables(Map.of("DATA_DIR", dataDir.toString()));
    }

    private static String post(BackendHandle backend, String json) throws Exception {
        return send(request(backend, "/notes")
                .header("Authorization", "Bearer " + backend.secret())
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString(json)));
    }

    private static HttpRequest.Builder request(BackendHandle backend, String path) {
        return HttpRequest.newBuilder(backend.url().resolve(path));
    }

    private static String send(HttpRequest.Builder request) throws Exception {
        var response = HTTP.send(request.build(), BodyHandlers.ofString());
        return response.statusCode() + " " + response.body();
    }
}
