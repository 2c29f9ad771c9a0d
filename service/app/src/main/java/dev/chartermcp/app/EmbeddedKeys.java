package dev.chartermcp.app;

import dev.chartermcp.boot.cli.KeysCommand;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.embedded.ignitionrag.IgnitionRagBackend;
import dev.chartermcp.embedded.ignitionrag.keys.ApiKey;
import dev.chartermcp.embedded.ignitionrag.keys.ApiKeys;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The embedded IgnitionRAG backend's keys, for the {@code keys} command. */
record EmbeddedKeys(Launch launch) implements KeysCommand.OrganizationKeys {
    @Override
    public String create(String organization, @Nullable String user) {
        try (var keys = new ApiKeys(Charter.variablesOf(launch))) {
            return keys.create(user == null ? Tenant.organization(organization) : Tenant.user(organization, user));
        }
    }

    @Override
    public List<KeysCommand.Row> list() {
        try (var keys = new ApiKeys(Charter.variablesOf(launch))) {
            return keys.list().stream()
                    .filter(key -> key.revokedAt() == null)
                    .map(EmbeddedKeys::row)
                    .toList();
        }
    }

    @Override
    public boolean revoke(String idOrKey) {
        try (var keys = new ApiKeys(Charter.variablesOf(launch))) {
            return keys.revoke(idOrKey);
        }
    }

    private static KeysCommand.Row row(ApiKey key) {
        Tenant tenant = key.tenant();
        return new KeysCommand.Row(
                key.id(),
                IgnitionRagBackend.CATALOGUE,
                tenant.organizationId() + (tenant.userScoped() ? "/" + tenant.userId() : ""),
                tenant.userScoped() ? "user" : "organization",
                key.createdAt());
    }
}
