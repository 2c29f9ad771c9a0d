package dev.chartermcp.codegen.description;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.chartermcp.codegen.Workspace;
import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.scaffold.Import;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a description may be read from, and what its reader is told when it cannot be. */
class DescriptionTest {
    private static final String API = """
            openapi: 3.1.0
            paths:
              /a: {get: {responses: {200: {content: {application/json: {schema: {$ref: '%s'}}}}}}}
            """;
    private static final String PET = "properties: {name: {type: string}}";

    @TempDir
    Path folder;

    private final List<HttpServer> servers = new ArrayList<>();
    private final List<HttpExchange> heard = new CopyOnWriteArrayList<>();

    @AfterEach
    void stopServers() {
        servers.forEach(server -> server.stop(0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            api.yaml | ''                         | The file is empty
            api.yaml | 'openapi: ['               | api.yaml:1:11: syntax: Not valid YAML
            api.json | '{"openapi": '             | Not valid JSON
            api      | '{"openapi": '             | Not valid JSON
            api.yaml | <!DOCTYPE html><p>Docs     | This is a web page
            api.yaml | just words                 | it has no "openapi" or "swagger" field
            api.yaml | 'swagger: "1.2"'           | its version is 1.2
            api.yaml | 'openapi: 4.0.0'           | its version is 4.0.0
            api.yaml | '{openapi: 3.0.0, paths: {$ref: gone.yaml}}' | "gone.yaml" leads to nothing
            """)
    void aBrokenFileGivesOneReason(String name, String content, String reason) {
        new Workspace(folder).write(name, content);

        assertRefused(folder.resolve(name).toString(), reason);
    }

    @Test
    void soDoesWhatIsNoFileOrTooLarge() throws IOException {
        try (var large = new RandomAccessFile(folder.resolve("large.json").toFile(), "rw")) {
            large.setLength((32 << 20) + 1);
        }

        assertRefused(folder.resolve("large.json").toString(), "larger than 32 MiB");
        assertRefused(folder.resolve("gone.json").toString(), "There is no file");
        assertRefused(folder.toString(), "is not a file");
        assertRefused("ftp://127.0.0.1/api.yaml", "is not an http or https URL");
        assertRefused("http://127.0.0.1:x/api.yaml", "URL is not valid");
    }

    @ParameterizedTest
    @CsvSource({"api.yaml, UTF-8", "api.yaml, UTF-16LE", "api.json, UTF-8", "api.json, UTF-16LE", "api, UTF-8"})
    void aFileMayBeSavedOnWindows(String name, String encoding) throws IOException {
        String text = "\uFEFF{\r\n\"openapi\": \"3.0.0\",\r\n\"info\": {\"title\": \"Café\"}}\r\n";
        Files.write(folder.resolve(name), text.getBytes(Charset.forName(encoding)));

        assertThat(Description.read(folder.resolve(name).toString())
                        .document()
                        .find("info.title")
                        .text())
                .isEqualTo("Café");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"../pet.yaml", "%2E%2E/pet.yaml", "@/pet.yaml", "file://@/pet.yaml", "link.yaml", "up/pet.yaml"})
    void noReferenceLeavesTheFolder(String ref) throws IOException {
        new Workspace(folder)
                .write("pet.yaml", PET)
                .write("api/api.yaml", API.formatted(ref.replace("@", folder.toString())));
        Files.createSymbolicLink(folder.resolve("api/link.yaml"), folder.resolve("pet.yaml"));
        Files.createSymbolicLink(folder.resolve("api/up"), folder);

        assertThat(draft(Description.read(folder + "/api/api.yaml")).skipped().get("GET /a"))
                .contains("outside the folder");
    }

    @Test
    void itKnowsItsFilesEvenThoseThatAreMissing() throws IOException {
        new Workspace(folder)
                .write("api.yaml", API.formatted("parts/pet.yaml"))
                .write("parts/pet.yaml", "items: {$ref: gone.yaml}")
                .write("other.yaml", PET);
        Path real = folder.toRealPath();
        Description description = Description.read(real + "/api.yaml");

        draft(description);

        assertThat(description.files())
                .containsExactlyInAnyOrder(
                        real.resolve("api.yaml"), real.resolve("parts/pet.yaml"), real.resolve("parts/gone.yaml"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pet.yaml", "/v2/pet.yaml", "../v2/pet.yaml", "@/v2/pet.yaml"})
    void referencesAreRelativeToWhereARedirectLed(String ref) throws IOException {
        String origin = serve(exchange -> {
            switch (exchange.getRequestURI().getPath()) {
                case "/latest" -> redirect(exchange, "/v2/api");
                case "/v2/api" ->
                    answer(
                            exchange,
                            200,
                            API.formatted(ref.replace(
                                    "@",
                                    "http://" + exchange.getRequestHeaders().getFirst("Host"))));
                case "/v2/pet.yaml" -> answer(exchange, 200, PET);
                default -> answer(exchange, 404, "no");
            }
        });
        Description description = Description.read(origin + "/latest");

        assertThat(draft(description)
                        .result()
                        .catalogues()
                        .get(0)
                        .tools()
                        .get(0)
                        .output()
                        .properties())
                .containsOnlyKeys("name");
        assertThat(description.url()).contains(URI.create(origin + "/v2/api"));
        assertThat(description.files()).isEmpty();
        assertThat(heard)
                .hasSize(3)
                .noneMatch(exchange -> exchange.getRequestHeaders().containsKey("Authorization")
                        || exchange.getRequestHeaders().containsKey("Cookie"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"http:@/pet.yaml", "@/pet.yaml", "moved.yaml", "file:FOLDER/pet.yaml"})
    void noReferenceOrRedirectLeavesTheOrigin(String ref) throws IOException {
        new Workspace(folder).write("pet.yaml", PET);
        String other = serve(exchange -> answer(exchange, 200, PET));
        String origin = serve(exchange -> {
            if (exchange.getRequestURI().getPath().equals("/api.yaml")) {
                answer(
                        exchange,
                        200,
                        API.formatted(ref.replace("@", other.substring("http:".length()))
                                .replace("FOLDER", folder.toString())));
            } else {
                redirect(exchange, other + "/pet.yaml");
            }
        });

        assertThat(draft(Description.read(origin + "/api.yaml")).skipped().get("GET /a"))
                .contains("origin");
        assertRefused(origin + "/moved.yaml", "redirects to another origin, " + other + "/pet.yaml");
        assertThat(heard)
                .allMatch(exchange -> exchange.getLocalAddress().getPort()
                        == URI.create(origin).getPort());
    }

    @Test
    void aFailedFetchNamesItsCauseAndNoSecret() throws IOException {
        String origin = serve(exchange -> {
            switch (exchange.getRequestURI().getPath()) {
                case "/loop" -> redirect(exchange, "/loop?key=hunter2");
                case "/broken" -> answer(exchange, 200, "openapi: [");
                case "/large" -> answer(exchange, 200, " ".repeat((32 << 20) + 1));
                case "/cut" -> exchange.sendResponseHeaders(200, 100);
                default -> answer(exchange, 401, "no");
            }
            exchange.close();
        });

        assertRefused(origin + "/private?key=hunter2", "answered 401. No credential is sent");
        assertRefused(origin + "/loop", "redirects more than 5 times");
        assertRefused(origin + "/broken?key=hunter2", "127.0.0.1/broken:1:11");
        assertRefused(origin + "/large", "larger than 32 MiB");
        assertRefused(origin + "/cut", "cut off");
        assertRefused(origin.replace("//", "//ann:hunter2@"), "has a user or password");
        stopServers();
        assertRefused(origin + "/api?key=hunter2", "no connection could be made");
    }

    @Test
    void aReplyThatNeverEndsIsGivenUp() throws IOException {
        String origin = serve(exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write('{');
            exchange.getResponseBody().flush();
        });

        assertThatThrownBy(() -> Description.read(origin, Duration.ofSeconds(1)))
                .hasMessageContaining("did not arrive within 1 s");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            openapi: 3.0.0                                                                              | ''                        | @/
            openapi: 3.0.0, servers: [{url: /v1}, {url: v2}]                                            | /v1 v2                    | @/v1 @/docs/v2
            openapi: 3.0.0, servers: [{url: 'https://{r}.a.test/{v}', variables: {r: {default: eu}, v: {default: 2}}}] | https://eu.a.test/2 | https://eu.a.test/2
            swagger: '2.0', basePath: /v1                                                               | /v1                       | @/v1
            swagger: '2.0', host: a.test, basePath: /                                                   | https://a.test            | http://a.test
            swagger: '2.0', host: a.test, basePath: /v1, schemes: [http, ws, https] | https://a.test/v1 http://a.test/v1 | http://a.test/v1 https://a.test/v1
            """)
    void itGivesItsServers(String fields, String ofFile, String ofUrl) throws IOException {
        new Workspace(folder).write("api.yaml", "{" + fields + "}");
        String origin = serve(exchange -> answer(exchange, 200, "{" + fields + "}"));

        assertThat(String.join(" ", Description.read(folder + "/api.yaml").servers()))
                .isEqualTo(ofFile);
        assertThat(String.join(" ", Description.read(origin + "/docs/api.yaml").servers()))
                .isEqualTo(ofUrl.replace("@", origin));
    }

    @Test
    void aUrlWithNoPathIsItsRoot() throws IOException {
        String origin = serve(exchange -> answer(exchange, 200, "{openapi: 3.0.0, servers: [{url: v2}]}"));

        assertThat(Description.read(origin).servers()).containsExactly(origin + "/v2");
    }

    private static void assertRefused(String location, String reason) {
        assertThatThrownBy(() -> Description.read(location))
                .isInstanceOf(MisuseException.class)
                .hasMessageContaining(reason)
                .hasMessageNotContaining("hunter2");
    }

    private Import draft(Description description) throws IOException {
        return Import.draft(description, Choice.ALL, folder.resolve("drafts/pets"), Progress.NONE);
    }

    private String serve(HttpHandler handler) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            heard.add(exchange);
            handler.handle(exchange);
        });
        server.start();
        servers.add(server);
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private static void redirect(HttpExchange exchange, String location) throws IOException {
        exchange.getResponseHeaders().set("Location", location);
        exchange.getResponseHeaders().set("Set-Cookie", "session=1");
        answer(exchange, 302, "moved");
    }

    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }
}
