package dev.chartermcp.oauth.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Json;
import dev.chartermcp.oauth.OAuthServer;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.OAuthClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;

class ClientDocumentsTest {
    private static final String URL = "https://app.example/client.json";

    @Test
    @DisplayName("extra grants and a preferred method that we lack are cut down to what both support")
    void commonGround() {
        Client client = read("""
                "grant_types":["authorization_code","refresh_token","urn:ietf:params:oauth:grant-type:jwt-bearer"],
                "token_endpoint_auth_method":"private_key_jwt","token_endpoint_auth_methods_supported":["private_key_jwt","none"]""", URL).orElseThrow();

        assertThat(client.grantTypes()).containsExactly("authorization_code", "refresh_token");
        assertThat(client.secretHash()).isNull();
    }

    @Test
    @DisplayName("a document that names another client, or cannot do without a secret, is refused")
    void refused() {
        assertThat(read("\"client_name\":\"App\"", "https://other.example/client.json"))
                .isEmpty();
        assertThat(read("\"token_endpoint_auth_method\":\"client_secret_basic\"", URL))
                .isEmpty();
    }

    @Test
    @DisplayName("a URL that is http or on this machine gets the one generic page, and no connection")
    void guarded() throws IOException {
        var oauth = new OAuthClient(OAuthServer.shared()::client);
        String generic = withoutRequestId(oauth.authorize("client_id=unknown"));
        try (var ours = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            for (String start : List.of("http://127.0.0.1:", "https://127.0.0.1:", "https://localhost:")) {
                Answer answer = oauth.authorize("client_id=" + start + ours.getLocalPort() + "/client.json");

                assertThat(answer.status()).isEqualTo(400);
                assertThat(withoutRequestId(answer)).isEqualTo(generic);
            }
            ours.setSoTimeout(50);
            assertThatThrownBy(ours::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    private static String withoutRequestId(Answer page) {
        return page.text().replace(page.header("X-Request-Id"), "");
    }

    private static Optional<Client> read(String fields, String clientId) {
        return ClientDocuments.read(
                URL,
                Json.MAPPER.readTree("{\"client_id\":\"%s\",\"redirect_uris\":[\"https://app.example/cb\"],%s}"
                        .formatted(clientId, fields)));
    }
}
