package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The desk's contracts mark {@code token} as secret. */
class SentSecretsTest {
    private static final Catalogue DESK = Catalogue.load("desk");
    private static final SentSecrets SECRETS = new SentSecrets(DESK);
    private static final BackendRequest REQUEST = new RequestWriter(new Operation(
                    "a",
                    "POST",
                    "/a",
                    List.of(),
                    new Operation.Body("application/json", true, Json.object(), Map.of()),
                    List.of(),
                    List.of(),
                    List.of()))
            .draft()
            .put(Place.QUERY, "q", StringNode.valueOf("shown"))
            .put(Place.QUERY, "token", StringNode.valueOf("in+query"))
            .put(Place.HEADER, "Token", StringNode.valueOf("in-header"))
            .put(Place.HEADER, "Cookie", StringNode.valueOf("a=100%; token=in%20cookie"))
            .put(
                    Place.WHOLE_BODY,
                    "",
                    Json.object()
                            .set(
                                    "in",
                                    Json.array()
                                            .add(Json.object().put("token", "in"))
                                            .add(Json.object().put("token", "in\"body"))
                                            .add(Json.object().put("token", 4711))))
            .finish(false, Account.unlimited());

    @ParameterizedTest
    @ValueSource(
            strings = {"own/key", "own%2Fkey", "in+query", "in%2Bquery", "in-header", "in cookie", "in\"body", "4711"})
    void anErrorShowsNoSecretOfTheRequest(String echo) {
        BackendException error =
                errorOf(Json.object().put("error", "Bad " + echo + ", shown").put("got", echo));
        assertThat(error).hasMessage("Bad [secret], shown");
        assertThat(error.details()).hasToString("{\"got\":\"[secret]\"}");
    }

    @Test
    void norOneThatTheBackendHadStored() {
        ObjectNode reply = Json.object().put("error", "Taken");
        ObjectNode stored = reply.putObject("stored").put("id", "a");
        assertThat(errorOf(reply).details()).hasToString("{\"stored\":{\"id\":\"a\"}}");
        stored.put("token", "hunter2");
        assertThat(errorOf(reply).details()).hasToString("{\"stored\":{\"id\":\"a\",\"token\":\"[secret]\"}}");
    }

    @Test
    void tooManyToLookForHideEveryWord() {
        ObjectNode reply = Json.object().put("error", "Taken");
        IntStream.range(0, 1_001).forEach(i -> reply.withArrayProperty("token").add("s" + i));

        assertThat(errorOf(reply)).hasMessage("The backend answered with HTTP 409.");
        assertThat(errorOf(reply).details()).isNull();
        assertThat(SecretMask.EVERYTHING.blank("?t=s1")).isEqualTo("[secret]");
    }

    @Test
    void norOneInJsonThatCannotBeRead() {
        assertThat(errorOf("{\"stored\":{\"token\":\"hunter2\",")).hasMessage("The backend answered with HTTP 409.");
        assertThat(errorOf("{\"error\":\"Taken\",")).hasMessageContaining("Taken");
    }

    private static BackendException errorOf(Object body) {
        var reply =
                new BackendReply(409, EmptyHttpHeaders.INSTANCE, body.toString().getBytes(UTF_8), Account.unlimited());
        return new BackendErrors(DESK.backend().errors(), /* sharesCredential= */ true)
                .of(reply, false, SECRETS.toBlank(new SecretMask(List.of("own/key")), REQUEST, reply), () -> "");
    }
}
