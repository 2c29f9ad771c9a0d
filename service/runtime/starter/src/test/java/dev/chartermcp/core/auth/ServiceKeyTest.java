package dev.chartermcp.core.auth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

class ServiceKeyTest {
    private static final String AGENT = "{\"agentId\":\"agent_1\"}";

    private final TestServer server = TestServer.shared();
    private final TestClient client = server.client().as(FakeBackend.SERVICE_KEY);

    @Test
    void namesItsTenantInHeadersAndTheUserDefaultsToTheOrganisation() {
        client.with("X-Organization-Id", "acme").call("get_agent", AGENT).result();
        client.with("X-Organization-Id", "acme")
                .with("X-User-Id", "ann")
                .call("get_agent", AGENT)
                .result();

        assertThat(server.backend.calls())
                .extracting(call -> Stream.of("X-MCP-Organization-Id", "X-MCP-User-Id", "X-MCP-Scope-Type")
                        .map(call.headers()::get)
                        .toList())
                .containsExactly(List.of("acme", "acme", "organization"), List.of("acme", "ann", "organization"));
    }

    @Test
    @DisplayName("without a tenant it lists tools, and calls none that needs one")
    void noTenant() {
        assertThat(client.toolNames()).contains("get_agent");
        assertThat(client.with("X-User-Id", "ann")
                        .call("get_agent", "{\"agentId\":\"a\",\"organizationId\":\"acme\"}")
                        .toolError()
                        .path("error")
                        .asString())
                .isEqualTo("organizationId is required");
        assertThat(server.backend.calls()).isEmpty();
    }

    @Test
    void aKeyThatIsAlmostRightIsRefused() {
        assertThat(client.as(FakeBackend.SERVICE_KEY + "x").rpc("ping").status())
                .isEqualTo(401);
        assertThat(client.as(FakeBackend.SERVICE_KEY.substring(0, 5))
                        .rpc("ping")
                        .status())
                .isEqualTo(401);
    }
}
