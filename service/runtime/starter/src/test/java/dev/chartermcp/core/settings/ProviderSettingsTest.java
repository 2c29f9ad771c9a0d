package dev.chartermcp.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.testing.TestSettings;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProviderSettingsTest {
    private static final String SHARED = "OAUTH_ISSUER=https://login.example/organizations/v2.0";
    private static final String TENANTS =
            "OAUTH_ALLOWED_TENANTS=aaaabbbb-0000-cccc-1111-dddd2222eeee,bbbbcccc-1111-dddd-2222-eeee3333ffff";
    private static final String OWN = "OAUTH_ISSUER=https://login.example";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                SHARED + "| OAUTH_ALLOWED_TENANTS must list",
                SHARED + " OAUTH_ALLOWED_TENANTS=* | (GUIDs)",
                SHARED + " " + TENANTS + " OAUTH_USER_CLAIM=email | must be sub or oid",
                SHARED + " " + TENANTS + " OAUTH_TENANT_CLAIM=company | the tenant is tid",
                "OAUTH_ISSUER=https://login.example/{tenantid}/v2.0 | Write your tenant's id there",
                TENANTS + "| OAUTH_ISSUER is missing",
                OWN + " OAUTH_CLIENT_ID=c OAUTH_ALLOWED_CLIENTS=d | without OAUTH_CLIENT_ID",
                OWN + " OAUTH_SCOPE_PREFIX=a\"b | OAUTH_SCOPE_PREFIX must be",
                OWN + " OAUTH_PROVIDER_PARAMETERS=hd=a&redirect_uri=b | names redirect_uri",
                OWN + " OAUTH_PROVIDER_PARAMETERS=hd | must be name=value",
                "LOCAL_CLAIMS=admin | write claim=value",
                "NOTES_USER_CLAIMS=ann\troles=a,bob,roles=admin | has \"roles=admin\"; write a user and a claim"
            })
    void whatWouldAdmitTheWrongUsersOrHaveNoEffectStopsTheStart(String settings, String words) {
        assertThatThrownBy(() ->
                        TestSettings.read(("NOTES_URL=http://127.0.0.1:9 NOTES_TOKEN=t " + settings).split(" ", -1)))
                .hasMessageContaining(words);
    }

    @Test
    void aValueWithNoNameBelongsToTheClaimBeforeIt() {
        Settings settings = TestSettings.read(
                "NOTES_URL=http://127.0.0.1:9",
                "NOTES_TOKEN=t",
                "LOCAL_CLAIMS=roles = admin, ops,https://a.example/groups=Sales Team");

        assertThat(settings.catalogues().get(0).localClaims())
                .isEqualTo(Map.of("roles", Set.of("admin", "ops"), "https://a.example/groups", Set.of("Sales Team")));
    }
}
