package dev.chartermcp.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.server.ServerMain;
import dev.chartermcp.testing.TestClient;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CharterTest {
    @Test
    void theEmbeddedBackendsRunOnlyOutsideProductionAndWithNoRealOne() {
        assertThat(Charter.settings(new Launch(ServerMain.class, Map.of(), Map.of()))
                        .catalogues())
                .isNotEmpty()
                .allMatch(one -> one.remote() == null);
        assertThat(Charter.settings(new Launch(
                                ServerMain.class,
                                Map.of("BACKEND_URL", "http://backend", "MCP_API_KEY", "k"),
                                Map.of()))
                        .catalogues())
                .singleElement()
                .matches(one -> one.remote() != null && !one.devKeyAllowed());
        assertThatThrownBy(() ->
                        Charter.settings(new Launch(ServerMain.class, Map.of("NODE_ENV", "production"), Map.of())))
                .hasMessageContaining("No backend is configured");
    }

    @Test
    void keysFromTheCommandAreCheckedByTheBackend() {
        TestCharter charter = TestCharter.shared();

        assertThat(charter.newOrganization().rpc("ping").status()).isEqualTo(200);
        assertThat(charter.client().as("ign_invented").rpc("ping").status()).isEqualTo(401);
    }

    @Test
    void nothingButAHookIsForwarded() {
        String validate = "/api/internal/mcp/execute/validate-key";

        assertThat(TestCharter.shared().client().at(validate).post("{}").status())
                .isEqualTo(404);
        assertThat(TestCharter.shared()
                        .client()
                        .at("/hooks/.." + validate)
                        .post("{}")
                        .status())
                .isIn(401, 404);
    }

    @Test
    void aWebPageReachesAWidgetThroughTheServer() {
        TestClient owner = TestCharter.shared().newOrganization();
        String key = owner.call("create_widget", "{\"name\": \"Help\", \"allowedOrigins\": [\"https://shop.example\"]}")
                .result()
                .path("publicKey")
                .asString();
        TestClient visitor = TestCharter.shared().client().at("/hooks/widgets/" + key);

        assertThat(visitor.get().json().path("name").asString()).isEqualTo("Help");
    }
}
