package dev.chartermcp.oauth;

import static dev.chartermcp.oauth.OAuthServer.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class DiscoveryTest {
    private final TestClient client = OAuthServer.shared().client().with("X-Forwarded-Host", "evil.example");

    @ParameterizedTest(name = "{0} without a good token is 401 with a challenge")
    @ValueSource(strings = {"POST", "GET", "HEAD", "DELETE"})
    void challenge(String method) {
        String where = "resource_metadata=\"" + ORIGIN
                + "/.well-known/oauth-protected-resource/mcp\", scope=\"desk:read desk:write\"";

        Answer none = client.send(method);
        Answer bad = client.as("eyJ.nonsense").send(method);

        assertThat(List.of(none.status(), bad.status())).containsOnly(401);
        assertThat(none.header("WWW-Authenticate")).isEqualTo("Bearer " + where);
        assertThat(bad.header("WWW-Authenticate")).isEqualTo("Bearer error=\"invalid_token\", " + where);
    }

    @ParameterizedTest(name = "the challenge at {0} leads to a document for {2}")
    @CsvSource({
        "/, '', '', desk",
        "/mcp/, '', /mcp, desk",
        "/mcp/jsonrpc, '', /mcp/jsonrpc, notes",
        "/mcp/notes, '', /mcp/notes, notes",
        "/notes, '', /notes, notes",
        "/notes, /mcp, /mcp/notes, notes",
        "/, /mcp, /mcp, desk"
    })
    void resourceDocuments(String path, String strippedPrefix, String resource, String catalogue) {
        String challenge = client.at(path)
                .with("X-Forwarded-Prefix", strippedPrefix)
                .rpc("ping")
                .header("WWW-Authenticate");
        String url = challenge.split("\"", -1)[1];

        JsonNode document = client.at(url.substring(ORIGIN.length())).get().json();

        assertThat(document.path("resource").asString()).isEqualTo(ORIGIN + resource);
        assertThat(document.at("/authorization_servers/0").asString()).isEqualTo(ORIGIN);
        assertThat(document.path("scopes_supported"))
                .extracting(JsonNode::asString)
                .containsExactly(catalogue + ":read", catalogue + ":write");
    }

    @ParameterizedTest(name = "{0} describes the authorization server to any page")
    @ValueSource(
            strings = {
                "oauth-authorization-server",
                "oauth-authorization-server/mcp",
                "openid-configuration",
                "openid-configuration/mcp"
            })
    void serverMetadata(String name) {
        Answer answer = client.at("/.well-known/" + name)
                .with("Origin", "https://any.example")
                .get();
        JsonNode metadata = answer.json();

        assertThat(answer.header("Access-Control-Allow-Origin")).isEqualTo("https://any.example");
        assertThat(metadata.path("issuer").asString()).isEqualTo(ORIGIN);
        assertThat(metadata.path("code_challenge_methods_supported")).hasToString("[\"S256\"]");
        assertThat(metadata.path("client_id_metadata_document_supported").asBoolean())
                .isTrue();
        assertThat(metadata.path("authorization_response_iss_parameter_supported")
                        .asBoolean())
                .isTrue();
        assertThat(metadata.path("token_endpoint_auth_methods_supported").toString())
                .contains("none")
                .doesNotContain("private_key_jwt");
        assertThat(metadata.propertyNames())
                .contains("jwks_uri", "subject_types_supported", "id_token_signing_alg_values_supported");
    }

    @ParameterizedTest(name = "{0} is 404")
    @ValueSource(
            strings = {
                "/.well-known/other",
                "/.well-known/oauth-protected-resource/nope",
                "/.well-known/openid-configuration/nope"
            })
    void otherPaths(String path) {
        assertThat(client.at(path).get().status()).isEqualTo(404);
    }

    @Test
    void inProductionOAuthNeedsAPublicUrlAndASecret() throws IOException {
        try (var keysOnly = new TestServer("NODE_ENV=production")) {
            assertThat(keysOnly.client()
                            .at("/.well-known/oauth-protected-resource")
                            .get()
                            .status())
                    .isEqualTo(404);
            assertThat(keysOnly.client().at("/oauth/register").post("{}").status())
                    .isEqualTo(404);
            assertThat(keysOnly.client().rpc("ping").header("WWW-Authenticate")).isEqualTo("Bearer");
            assertThatThrownBy(() -> keysOnly.restart("PUBLIC_URL=http://charter.example"))
                    .hasMessageContainingAll("must be https", "JWT_SECRET is missing");
        }
    }
}
