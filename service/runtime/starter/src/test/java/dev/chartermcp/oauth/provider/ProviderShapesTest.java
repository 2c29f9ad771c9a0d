package dev.chartermcp.oauth.provider;

import static dev.chartermcp.oauth.OAuthServer.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import dev.chartermcp.oauth.OAuthServer;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The resource-server recipes of docs/operating/identity-providers.md, each with tokens of its provider's shape. */
class ProviderShapesTest {
    private static final String APP = "00001111-aaaa-2222-bbbb-3333cccc4444";
    private static final String OURS = "aaaabbbb-0000-cccc-1111-dddd2222eeee";
    private static final String PARTNER = "bbbbcccc-1111-dddd-2222-eeee3333ffff";
    private static final String STRANGER = "ccccdddd-2222-eeee-3333-ffff4444aaaa";
    private static final String REFUSED = "401";
    private static final String FORBIDDEN = "403";

    private final FakeProvider provider;
    private TestServer server;
    private List<String> usual;

    ProviderShapesTest() throws JOSEException {
        provider = new FakeProvider();
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
        provider.close();
    }

    @Test
    void entra() throws JOSEException {
        provider.issuerPath = "/" + OURS + "/v2.0";
        serve(
                provider.issuer(),
                "OAUTH_AUDIENCE=" + APP,
                "OAUTH_SCOPE_PREFIX=api://" + APP,
                "OAUTH_USER_CLAIM=oid",
                "OAUTH_TENANT_CLAIM=tid");
        usual = List.of("aud=" + APP, "tid=" + OURS, "oid=o-1", "azp=editor", "azpacr=0", "ver=2.0", "scp=desk:read");

        assertAdvertises("api://" + APP + "/desk:read", "api://" + APP + "/desk:write");
        assertThat(who()).isEqualTo(OURS + "/o-1 desk:read");
        assertThat(who("scp=api://" + APP + "/desk:read")).endsWith("desk:read");
        assertThat(who("roles=['desk:write']"))
                .as("a role beyond the delegated scope")
                .endsWith("/o-1 desk:read");
        assertThat(who("scp=User.Read", "roles=['desk:write']")).isEqualTo(FORBIDDEN);
        assertThat(who("scp=", "roles=['desk:write']", "azp=" + APP))
                .as("an application's own token")
                .endsWith("desk:write");
        assertThat(who("scp=api://another/desk:read")).isEqualTo(FORBIDDEN);
        assertThat(who("aud=00000003-0000-0000-c000-000000000000")).isEqualTo(REFUSED);
        assertThat(who("scp=", "azp=", "azpacr=", "roles=['desk:write']"))
                .as("an ID token")
                .isEqualTo(REFUSED);
        assertThat(who(ofTenant(STRANGER))).isEqualTo(REFUSED);
    }

    @Test
    void entraWithSeveralTenants() throws JOSEException {
        provider.issuerPath = "/{tenantid}/v2.0";
        provider.keyIssuers = Map.of("ES256", issuerOf(PARTNER));
        serve(
                provider.origin() + "/organizations/v2.0",
                "OAUTH_AUDIENCE=" + APP,
                "OAUTH_ALLOWED_TENANTS=" + OURS.toUpperCase(Locale.ROOT) + ", " + PARTNER);
        usual = List.of("aud=" + APP, "azp=editor", "scp=desk:read", "org_id=" + OURS);

        assertThat(who(ofTenant(OURS))).isEqualTo(OURS + "/ann desk:read");
        assertThat(who(ofTenant(PARTNER))).isEqualTo(PARTNER + "/ann desk:read");
        assertThat(who(ofTenant(STRANGER))).isEqualTo(REFUSED);
        assertThat(who("iss=" + issuerOf(PARTNER), "tid=" + OURS)).isEqualTo(REFUSED);
        assertThat(who("iss=" + issuerOf(STRANGER), "tid=" + OURS)).isEqualTo(REFUSED);
        assertThat(who("iss=" + issuerOf(OURS))).isEqualTo(REFUSED);
        assertThat(who("tid={'':0}")).isEqualTo(REFUSED);
        assertThat(who("iss=" + issuerOf("organizations"), "tid=organizations")).isEqualTo(REFUSED);

        provider.algorithm = JWSAlgorithm.ES256;
        assertThat(who(ofTenant(PARTNER))).startsWith(PARTNER);
        assertThat(who(ofTenant(OURS))).as("signed with another tenant's key").isEqualTo(REFUSED);
    }

    @Test
    void auth0() throws JOSEException {
        provider.issuerPath = "/";
        serve(provider.origin(), "OAUTH_TENANT_CLAIM=https://acme.example/org");
        usual = List.of(
                "sub=auth0|1",
                "azp=editor",
                "https://acme.example/org=org_1",
                "permissions=['desk:write']",
                "aud=['" + ORIGIN + "/mcp','" + provider.origin() + "/userinfo']");

        assertThat(who("scope=openid desk:read")).isEqualTo("org_1/auth0|1 desk:read");
        assertThat(resourceMetadata().at("/authorization_servers/0").asString()).isEqualTo(provider.origin() + "/");
        assertThat(who("scope=openid")).isEqualTo(FORBIDDEN);

        server.restart("OAUTH_SCOPE_CLAIMS=scope permissions");
        assertThat(who("scope=openid")).endsWith("desk:write");
        assertThat(who()).endsWith("desk:write");
        assertThat(who("scope=desk:read")).endsWith("|1 desk:read");
        assertThat(who("aud=['editor','" + ORIGIN + "/mcp']")).as("an ID token").isEqualTo(REFUSED);
    }

    @Test
    void okta() throws JOSEException {
        provider.issuerPath = "/oauth2/default";
        provider.type = null;
        serve(
                provider.issuer(),
                "OAUTH_AUDIENCE=api://default",
                "OAUTH_USER_CLAIM=uid",
                "OAUTH_ALLOWED_CLIENTS=0oa1,0oa2");
        usual = List.of(
                "ver=1", "aud=api://default", "cid=0oa2", "uid=00u1", "org_id=acme", "scp=['openid','desk:write']");

        assertThat(who()).isEqualTo("acme/00u1 desk:read desk:write");
        assertThat(who("cid=0oa3")).isEqualTo(REFUSED);
        assertThat(who("cid=")).isEqualTo(REFUSED);
        assertThat(who("aud=")).isEqualTo(REFUSED);
        assertThat(who("iss=" + provider.origin() + "/oauth2/another")).isEqualTo(REFUSED);
    }

    @Test
    void cognito() throws JOSEException {
        provider.issuerPath = "/eu-west-1_pool";
        provider.type = null;
        serve(provider.issuer(), "OAUTH_SCOPE_PREFIX=charter/", "OAUTH_TENANT_CLAIM=custom:org");
        usual = List.of("token_use=access", "client_id=editor", "custom:org=acme", "scope=openid charter/desk:read");

        assertAdvertises("charter/desk:read", "charter/desk:write");
        assertThat(who()).as("with no audience and no list of clients").isEqualTo(REFUSED);
        assertThat(who("aud=" + ORIGIN + "/mcp")).isEqualTo("acme/ann desk:read");

        server.restart("OAUTH_ALLOWED_CLIENTS=editor", "OAUTH_AUDIENCE=editor");
        assertThat(who()).isEqualTo("acme/ann desk:read");
        assertThat(who("client_id=another")).isEqualTo(REFUSED);
        assertThat(who("aud=https://another.example")).isEqualTo(REFUSED);
        assertThat(who("scope=another/desk:read")).isEqualTo(FORBIDDEN);
        assertThat(who("scope=desk:read editor/desk:read")).isEqualTo(FORBIDDEN);
        assertThat(who("token_use=id", "aud=editor")).isEqualTo(REFUSED);
    }

    @Test
    void keycloak() throws JOSEException {
        provider.issuerPath = "/realms/common";
        serve(provider.issuer(), "OAUTH_TENANT_CLAIM=organization", "OAUTH_ALLOWED_TENANTS=acme");
        usual = List.of(
                "typ=Bearer",
                "nonce=n",
                "azp=editor",
                "aud=['" + ORIGIN + "/mcp/desk','account']",
                "organization=['acme']",
                "scope=profile desk:read");

        assertThat(who()).isEqualTo("acme/ann desk:read");
        assertThat(who("aud=account")).isEqualTo(REFUSED);
        assertThat(who("typ=ID")).isEqualTo(REFUSED);
        assertThat(who("organization=['other']")).isEqualTo(FORBIDDEN);
        assertThat(who("organization=['acme','other']")).isEqualTo(FORBIDDEN);
    }

    private void serve(String issuer, String... settings) {
        server = OAuthServer.start(Stream.concat(Stream.of("OAUTH_ISSUER=" + issuer), Stream.of(settings))
                .toArray(String[]::new));
    }

    /** Whose the token is taken to be and what it may do, or the status of its refusal. */
    private String who(String... claims) throws JOSEException {
        String token = provider.sign(
                server.clock, Stream.concat(usual.stream(), Stream.of(claims)).toArray(String[]::new));
        int status = server.client().as(token).rpc("ping").status();
        if (status != 200) {
            return String.valueOf(status);
        }
        JsonNode user = server.client().at("/oauth/userinfo").as(token).get().json();
        return "%s/%s %s"
                .formatted(
                        user.path("organization_id").asString(),
                        user.path("sub").asString(),
                        user.path("scope").asString());
    }

    private void assertAdvertises(String... scopes) {
        assertThat(resourceMetadata().path("scopes_supported"))
                .extracting(JsonNode::asString)
                .containsExactly(scopes);
        assertThat(server.client().rpc("ping").header("WWW-Authenticate"))
                .endsWith("scope=\"" + String.join(" ", scopes) + "\"");
    }

    private JsonNode resourceMetadata() {
        return server.client()
                .at("/.well-known/oauth-protected-resource/mcp")
                .get()
                .json();
    }

    private String[] ofTenant(String tenant) {
        return new String[] {"iss=" + issuerOf(tenant), "tid=" + tenant};
    }

    private String issuerOf(String tenant) {
        return provider.origin() + "/" + tenant + "/v2.0";
    }
}
