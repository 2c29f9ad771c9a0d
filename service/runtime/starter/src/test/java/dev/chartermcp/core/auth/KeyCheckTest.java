package dev.chartermcp.core.auth;

import static dev.chartermcp.testing.FakeBackend.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ledger's key check has a field, a reply and codes of its own. */
class KeyCheckTest {
    private static final TestServer SERVER = new TestServer("LEDGER_URL={backend}", "LEDGER_TOKEN=ledger-token");

    private final String key = "ldg_" + UUID.randomUUID();
    private final TestClient client = SERVER.client().at("/mcp/ledger").as(key);

    @BeforeEach
    void forget() {
        SERVER.backend.reset();
    }

    @AfterAll
    static void stop() throws IOException {
        SERVER.close();
    }

    @Test
    void theKeyGoesInItsFieldAndTheOwnerComesFromItsPlaces() {
        SERVER.backend.validates(reply(200, """
                {"active":true,"owner":{"company":"acme","login":"ann"},
                 "valid":false,"organizationId":"other","userId":"eve"}"""));

        client.call("book_entry", "{\"text\":\"t\"}").result();

        assertThat(SERVER.backend.validations())
                .extracting(FakeBackend.Request::body)
                .containsExactly("{\"secret\":\"" + key + "\"}");
        assertThat(Stream.of("X-Tenant", "X-Actor")
                        .map(SERVER.backend.calls().get(0).headers()::get))
                .containsExactly("acme", "ann");
    }

    @ParameterizedTest(name = "the check answers {0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            200 | {"owner":{"company":"o"},"reach":"organization"}     | 200 | ''
            200 | {"owner":{"company":"o"},"scopeType":"organization"} | 403 | NO_TENANT
            200 | {"organizationId":"o","userId":"u"}                  | 403 | NO_TENANT
            200 | {"active":false,"owner":{"company":"o","login":"u"}} | 401 | INVALID_API_KEY
            200 | {"active":false,"reason":"BILL_UNPAID"}              | 403 | BILL_UNPAID
            401 | {"title":"x","reason":"UNKNOWN_SECRET"}              | 401 | INVALID_API_KEY
            401 | {"title":"x","reason":"GATEWAY_TOKEN_EXPIRED"}       | 503 | SERVICE_UNAVAILABLE
            403 | {"title":"x","reason":"BILL_UNPAID"}                 | 403 | BILL_UNPAID
            """)
    void itsAnswersAreToldApartWithNoFurtherRequest(int backendStatus, String body, int status, String code) {
        SERVER.backend.validates(reply(backendStatus, body));

        Answer answer = client.rpc("ping");

        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.json().path("code").asString("")).isEqualTo(code);
        assertThat(SERVER.backend.calls()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"INVALID_API_KEY", "INVALID_SERVICE_KEY", "FEATURE_DISABLED", "NO_GATEWAY_HERE"})
    void anyOtherCodeSaysNothingSoOurKeyIsTriedAlone(String code) {
        SERVER.backend.validates(reply(401, "{\"title\":\"x\",\"reason\":\"" + code + "\"}"));

        assertThat(client.rpc("ping").status()).isEqualTo(401);
        assertThat(SERVER.backend.calls())
                .extracting(FakeBackend.Request::target)
                .containsExactly("/trail");
    }
}
