package dev.chartermcp.embedded.ignitionrag.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.embedded.ignitionrag.TenantClient;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KeysControllerTest {
    private static final String PATH = "/execute/validate-key";

    private final TenantClient server = TestBackend.shared().newTenant();

    @Test
    void saysWhoseAKeyIsAndTellsABadKeyFromABadServiceSecret() {
        var request = Map.of("apiKey", server.backend().bean(ApiKeys.class).create(Tenant.user("acme", "ada")));

        assertThat(server.post(PATH, request).ok())
                .hasToString("{\"valid\":true,\"organizationId\":\"acme\",\"userId\":\"ada\",\"scopeType\":\"user\"}");
        server.post(PATH, Map.of("apiKey", "ign_unknown")).refused(401, "INVALID_API_KEY");
        server.withHeader("Authorization", "Bearer wrong").post(PATH, request).refused(401, "INVALID_SERVICE_KEY");
    }
}
