package dev.chartermcp.embedded.ignitionrag.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ApiKeysTest {
    private final TestBackend backend = TestBackend.shared();

    /** Opened beside the running backend, as the command line does. */
    @AutoClose
    private final ApiKeys keys = new ApiKeys(backend.variables());

    @Test
    void aKeyWorksInTheRunningBackendUntilItIsRevoked() {
        Tenant ada = Tenant.user("org_keys", "ada");
        String key = keys.create(ada);
        assertThat(backend.bean(ApiKeys.class).holderOf(key)).isEqualTo(ada);

        ApiKey listed = keys.list().stream()
                .filter(each -> each.tenant().equals(ada))
                .findFirst()
                .orElseThrow();
        assertThat(key).startsWith("ign_").startsWith(listed.id());
        assertThatThrownBy(() -> keys.holderOf(listed.id())).hasMessageContaining("unknown or revoked");

        assertThat(keys.revoke(listed.id())).isTrue();
        assertThatThrownBy(() -> backend.bean(ApiKeys.class).holderOf(key)).hasMessageContaining("unknown or revoked");
        assertThat(keys.revoke("ign_unknown")).isFalse();
    }

    @Test
    void refusesAnIdThatNoHeaderCouldCarry() {
        assertThatThrownBy(() -> keys.create(Tenant.organization("two\nlines")))
                .hasMessageContaining("cannot be an id");
    }
}
