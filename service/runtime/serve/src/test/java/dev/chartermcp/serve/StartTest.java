package dev.chartermcp.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.core.auth.LocalKey;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartTest {
    @TempDir
    Path folder;

    @TempDir
    Path data;

    private final FakeBackend backend = new FakeBackend();

    @AfterEach
    void close() {
        backend.close();
    }

    @Test
    void servesADescriptionUnderItsFilesNameAndWritesNothingBesideIt() throws IOException {
        Path file = Files.writeString(
                folder.resolve("My Shop (2).yaml"), Shop.describing("Reads an order") + "webhooks: {paid: {}}\n");
        var options = new SourceServer.Options(file.toString(), null, backend.url() + "/v1");
        String key;
        try (var served = new ServedSource(options, data, "MY_SHOP_2_TOKEN=secret-of-the-shop")) {
            TestClient client = served.client().at("/mcp/my-shop-2");
            key = served.localKey();

            assertThat(client.call("get_order", "{\"id\":\"o 1\"}")
                            .result()
                            .path("name")
                            .asString())
                    .isEqualTo("Legal");
            assertThat(backend.calls()).singleElement().satisfies(call -> {
                assertThat(call.target()).isEqualTo("/v1/orders/o%201");
                assertThat(call.headers().get("Authorization")).isEqualTo("Bearer secret-of-the-shop");
            });
            assertThat(served.source.summary()).singleElement().asString().startsWith("skipped webhook paid: ");
            assertThat(client.at("/contracts/my-shop-2/tools-list.json")
                            .get()
                            .json()
                            .at("/tools/0/name")
                            .asString())
                    .isEqualTo("get_order");
            assertThat(client.at("/contracts/my-shop-2/openapi.json")
                            .get()
                            .json()
                            .path("paths")
                            .propertyNames())
                    .containsExactly("/orders/{id}");
            assertThat(client.at("/mcp/desk").rpc("tools/list").status()).isEqualTo(404);

            assertThat(client.as("dev-api-key").rpc("tools/list").status()).isEqualTo(401);
            assertThat(client.as(key.substring(0, key.length() - 1))
                            .rpc("tools/list")
                            .status())
                    .isEqualTo(401);
            assertThat(client.with("X-Forwarded-For", "203.0.113.9")
                            .rpc("tools/list")
                            .status())
                    .isEqualTo(401);
        }
        assertThat(folder.toFile().list()).containsExactly("My Shop (2).yaml");
        assertThat(Files.getPosixFilePermissions(data.resolve("server/local-key")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));

        try (var again = new ServedSource(options, data)) {
            assertThat(again.localKey()).isEqualTo(key);
        }
        for (String setting : List.of("NODE_ENV=production", "PUBLIC_URL=https://shop.example")) {
            try (var open = new ServedSource(options, data, setting, "MY_SHOP_2_ACT_AS=service")) {
                assertThat(open.server.bean(LocalKey.class).value()).isEmpty();
                assertThat(TestClient.of(open.server.port())
                                .as(key)
                                .rpc("tools/list")
                                .status())
                        .isEqualTo(401);
            }
        }
    }

    @Test
    void aFileDoesNotDecideWhereTheCredentialGoes() throws IOException {
        Path file = Files.writeString(folder.resolve("shop.yaml"), Shop.describing("Reads"));

        assertThatThrownBy(() -> prepare(file.toString(), null, null))
                .isInstanceOf(MisuseException.class)
                .hasMessageContainingAll("SHOP_URL", "--url https://shop.example/v1");
    }

    @Test
    void aFetchedDescriptionMayNameItsOwnOriginOnly() throws IOException {
        String url = backend.url() + "/docs/shop.yaml";
        backend.answers(200, Shop.describing("Reads", "/v2"));
        assertThat(urlOf(prepare(url, null, null))).isEqualTo(backend.url() + "/v2");
        assertThat(urlOf(prepare(url, null, null, "SHOP_URL=http://127.0.0.1:9/set")))
                .isEqualTo("http://127.0.0.1:9/set");
        assertThat(urlOf(prepare(url, null, "http://127.0.0.1:9/given", "SHOP_URL=http://127.0.0.1:9/set")))
                .isEqualTo("http://127.0.0.1:9/given");

        for (String elsewhere : List.of(
                "http://127.0.0.1:9/v2",
                backend.url() + "@127.0.0.2/v2",
                backend.url().replace("http:", "https:"))) {
            backend.answers(200, Shop.describing("Reads", elsewhere));
            assertThatThrownBy(() -> prepare(url, null, null)).hasMessageContaining("Say where the backend is");
        }
    }

    @Test
    void whatCannotBeServedGetsOneMessage() throws IOException {
        Path broken = Files.writeString(folder.resolve("broken.yaml"), "openapi: 3.1.0\npaths: {\n");
        Path empty = Files.writeString(folder.resolve("empty.yaml"), "openapi: 3.1.0\npaths: {}\n");
        Path fine = Files.writeString(folder.resolve("shop.yaml"), Shop.describing("Reads"));

        Map.of(
                        folder.resolve("absent.yaml"),
                        "absent.yaml",
                        broken,
                        "broken.yaml:",
                        empty,
                        "No operation",
                        folder,
                        "no catalogue.yaml")
                .forEach((source, cause) -> assertThatThrownBy(() -> prepare(source.toString(), null, backend.url()))
                        .isInstanceOf(MisuseException.class)
                        .hasMessageContaining(cause));
        assertThatThrownBy(() -> prepare(fine.toString(), "My Shop", backend.url()))
                .hasMessageContaining("--name");
        assertThatThrownBy(() -> prepare(fine.toString(), "redis", backend.url()))
                .hasMessageContaining("REDIS_URL");
        assertThatThrownBy(() -> prepare(fine.toString(), null, "shop.example")).hasMessageContaining("SHOP_URL");
    }

    private SourceServer prepare(String source, String name, String url, String... settings) throws IOException {
        return ServedSource.prepare(new SourceServer.Options(source, name, url), data, line -> {}, settings);
    }

    private static String urlOf(SourceServer server) {
        return server.settings().catalogues().get(0).remote().url().toString();
    }
}
