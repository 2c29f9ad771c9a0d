package dev.chartermcp.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DescribedAccessTest {
    private static final String ORDER = "{\"id\":\"1\"}";
    private static final String SECURED = """
            security: [{app: [], key: []}]
            components:
              securitySchemes:
                app: {type: oauth2, flows: {clientCredentials: {tokenUrl: /token, scopes: {}}}}
                key: {type: apiKey, in: query, name: key}
            """;

    @Test
    void aDescriptionsCredentialsAreSentAndNeverComeBack(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("shop.yaml"), Shop.describing("Reads an order") + SECURED);
        try (var api = new FakeBackend();
                var served = new ServedSource(
                        new SourceServer.Options(file.toString(), null, api.url()),
                        folder.resolve("data"),
                        "SHOP_OAUTH_CLIENT_ID=charter",
                        "SHOP_OAUTH_CLIENT_SECRET=client-secret",
                        "SHOP_CREDENTIAL_KEY=query-secret")) {
            TestClient client = served.client();

            api.answers(echoing(200));
            assertThat(client.call("get_order", ORDER).result().path("name").asString())
                    .isEqualTo("/orders/1?key=[secret] Bearer [secret]");
            api.answers(echoing(401));
            assertThat(client.call("get_order", ORDER).toolError().toString())
                    .contains("BACKEND_UNAUTHORIZED", "key=[secret] Bearer [secret]");

            assertThat(api.calls())
                    .filteredOn(call -> call.method().equals("GET"))
                    .isNotEmpty()
                    .allSatisfy(call -> {
                        assertThat(call.target()).isEqualTo("/orders/1?key=query-secret");
                        assertThat(call.headers().get("Authorization")).isEqualTo("Bearer fetched-token");
                        assertThat(call.headers().names()).noneMatch(name -> name.startsWith("X-MCP"));
                    });
        }
    }

    private static FakeBackend.Script echoing(int status) {
        return (request, response) -> (request.target().equals("/token")
                        ? FakeBackend.reply(200, "{\"access_token\":\"fetched-token\"}")
                        : FakeBackend.reply(
                                status,
                                Json.object()
                                        .put(
                                                "name",
                                                request.target() + " "
                                                        + request.headers().get("Authorization"))
                                        .toString()))
                .answer(request, response);
    }
}
