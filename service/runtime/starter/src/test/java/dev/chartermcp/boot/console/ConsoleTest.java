package dev.chartermcp.boot.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.core.auth.LocalKey;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

class ConsoleTest {
    private static final String DESK = "/_console/api/catalogues/desk";
    private static final String AGENT_ID = "{\"agentId\":\"agent_1\"}";

    private final TestServer server = TestServer.shared();
    private final TestClient console =
            server.client().as(server.bean(LocalKey.class).value().orElseThrow().value());

    @ParameterizedTest
    @ValueSource(strings = {"/_console/api/state", DESK, DESK + "/clients", DESK + "/tools/get_agent"})
    void onlyTheLocalKeyOpensIt(String path) {
        TestClient other = server.client().at(path);

        assertThat(List.of(
                        other.get(),
                        other.as(DevKey.VALUE).get(),
                        other.as(FakeBackend.SERVICE_KEY).get(),
                        other.as("chl_" + "a".repeat(43)).get()))
                .extracting(Answer::status)
                .containsOnly(401);
    }

    @ParameterizedTest
    @CsvSource({
        "Origin, http://localhost:1, 403",
        "Origin, null, 403",
        "Sec-Fetch-Site, same-site, 403",
        "Host, rebound.example, 403",
        "X-Forwarded-For, 127.0.0.1, 404"
    })
    void theKeyIsNotEnoughFromElsewhere(String header, String value, int status) {
        assertThat(console.with(header, value)
                        .at(DESK + "/tools/get_agent")
                        .post(body(AGENT_ID))
                        .status())
                .isEqualTo(status);
        assertThat(server.backend.calls()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ConsoleFiles.class", "..%2Fpage%2Fpage.html", "absent.js"})
    void itServesNoFileButItsOwn(String name) {
        assertThat(console.at("/_console/" + name).get().status()).isEqualTo(404);
    }

    @Test
    void aDestructiveCallMustBeConfirmedAndABrokenOneIsExplained() {
        assertThat(call("delete_agent", AGENT_ID).status()).isEqualTo(409);
        assertThat(call("get_agent", "{").json().path("error").asString()).contains("not valid JSON");
        assertThat(call("get_agent", "{}")
                        .json()
                        .at("/response/result/content/0/text")
                        .asString())
                .contains("INVALID_ARGUMENTS");
        assertThat(server.backend.calls()).isEmpty();
    }

    @Test
    void aHandlersRequestsAreShownAsTheBackendGotThemWithSecretsMasked() {
        server.backend.answers(200, """
                {"id":"agent_1","name":"echo of stored/one","mcpServers":[{"name":"s","url":"https://s.example","token":"stored\\/one"}]}""");

        Answer answer = call("attach_server", """
                {"agentId":"agent_1","name":"wiki","url":"https://wiki.example","token":"typed-one"}""");

        List<FakeBackend.Request> got = server.backend.calls();
        JsonNode shown = answer.json().path("exchanges");
        assertThat(shown).hasSize(2).hasSameSizeAs(got);
        assertThat(shown.at("/1/request/line").asString())
                .isEqualTo(got.get(1).method() + " " + got.get(1).target() + " HTTP/1.1");
        assertThat(shown.at("/1/request/headers").findValuesAsString("name"))
                .containsExactlyInAnyOrderElementsOf(got.get(1).headers().names());
        assertThat(shown.at("/1/request/body").asString())
                .isEqualTo(got.get(1).body().replace("stored/one", "[secret]").replace("typed-one", "[secret]"));
        assertThat(answer.text())
                .contains("echo of [secret]")
                .doesNotContain("stored", "typed-one", FakeBackend.SERVICE_KEY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            application/json  | {"mcpServers":[{"token":"hunter2"},{"na
            application/json  | {"elsewhere":{"TOKEN":["\\u0068unter2"]}}
            application/json  | {"token":"hunter2","token":null}
            application/xml   | <token>hunter2</token>
            text/event-stream | data: {"token":"hunter2"}
            text/plain        | key=%73ervice-key-of-the-tests
            """)
    void noFormOfReplyShowsASecret(String type, String body) {
        server.backend.answers((request, response) -> response.header("Content-Type", type)
                .header("Set-Cookie", "session=hunter2-too")
                .sendString(Mono.just(body))
                .then());

        JsonNode reply = call("get_agent", AGENT_ID).json().at("/exchanges/0/reply");

        assertThat(reply.toString()).contains("200 OK", "session=[secret]").doesNotContain("unter2", "ervice-key");
    }

    @Test
    void aCompressedReplyIsShownAsItsContent() throws IOException {
        var zipped = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(zipped)) {
            out.write(FakeBackend.AGENT.getBytes(UTF_8));
        }
        server.backend.answers((request, response) -> response.header("Content-Encoding", "gzip")
                .sendByteArray(Mono.just(zipped.toByteArray()))
                .then());

        assertThat(call("get_agent", AGENT_ID)
                        .json()
                        .at("/exchanges/0/reply/body")
                        .asString())
                .isEqualTo(FakeBackend.AGENT);
    }

    @Test
    void anotherCallAtTheSameTimeIsNotRecorded() {
        server.backend.answers((request, response) -> (request.target().endsWith("agent_1")
                        ? console.callLater("get_agent", "{\"agentId\":\"agent_2\"}")
                                .then()
                        : Mono.<Void>empty())
                .then(FakeBackend.reply(200, FakeBackend.AGENT).answer(request, response)));

        assertThat(call("get_agent", AGENT_ID).json().path("exchanges")).hasSize(1);
        assertThat(server.backend.calls()).hasSize(2);
    }

    @Test
    void itsCallsCountAgainstTheLocalUsersLimits() throws IOException {
        try (var limited = new TestServer("RATE_LIMIT_MAX=2")) {
            TestClient local = limited.client()
                    .as(limited.bean(LocalKey.class).value().orElseThrow().value());
            TestClient tool = local.at(DESK + "/tools/get_agent");
            local.call("get_agent", AGENT_ID).result();

            assertThat(List.of(tool.get(), tool.post(body(AGENT_ID)), tool.post(body(AGENT_ID))))
                    .extracting(Answer::status)
                    .containsExactly(200, 200, 429);
        }
    }

    private Answer call(String tool, String arguments) {
        return console.at(DESK + "/tools/" + tool).post(body(arguments));
    }

    private static String body(String arguments) {
        return "{\"arguments\":" + arguments + "}";
    }
}
