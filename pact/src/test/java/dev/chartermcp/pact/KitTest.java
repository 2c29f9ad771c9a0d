package dev.chartermcp.pact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.pact.verify.Provider;
import dev.chartermcp.pact.verify.Verifier;
import dev.chartermcp.testing.FakeBackend;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** The kit against backends and brokers that go wrong in chosen ways. */
class KitTest {

    private static final String VALUES = """
            {"organizationId": "o", "userId": "u", "agentId": "theirs", "collectionId": "c"}""";

    private final FakeBackend backend = new FakeBackend();
    private final StringWriter output = new StringWriter();

    @AfterEach
    void stop() {
        backend.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            read an agent     | {"id": "a", "title": "Legal"}        | name
            read an agent     | {"id": 7, "name": "Legal"}           | $.id
            read an agent     | <html>                               | JSON
            list agents       | []                                   | minimum
            list agents       | [{"id": "a"}]                        | name
            ask an agent      | {}                                   | text/event-stream
            """)
    void aMismatchIsNamed(String interaction, String reply, String named) throws Exception {
        answer(VALUES, FakeBackend.reply(200, reply));

        assertThat(verify(interaction, null))
                .anyMatch(problem -> problem.toUpperCase(Locale.ROOT).contains(named.toUpperCase(Locale.ROOT)));
    }

    @Test
    void aStreamThatNeverSaysDoneFails() throws Exception {
        answer(
                VALUES,
                (request, response) -> response.header("Content-Type", "text/event-stream")
                        .sendString(Mono.just("event: chunk\ndata: \"Three\"\n\nevent: finished\ndata: {}\n\n"))
                        .then());

        assertThat(verify("ask an agent", null)).singleElement().asString().contains("done");
    }

    @Test
    void anotherErrorCodeFails() throws Exception {
        answer(VALUES, FakeBackend.reply(401, "{\"error\": \"No\", \"code\": \"NOPE\"}"));

        assertThat(verify("check a key with a wrong service key", null)).anyMatch(problem -> problem.contains("NOPE"));
    }

    @Test
    void idsComeFromTheProviderAndTheCredentialGoesInTheChosenHeader() throws Exception {
        answer(VALUES, FakeBackend.reply(200, "{}"));

        verify("read an agent", "X-Key");

        assertThat(backend.calls())
                .extracting(FakeBackend.Request::target)
                .containsExactly("/state", "/api/internal/mcp/agents/theirs", "/state");
        assertThat(backend.calls())
                .allMatch(call -> "s3cret".equals(call.headers().get("X-Key"))
                        && !call.headers().contains("Authorization"));
        assertThat(backend.calls().get(1).headers().get("X-MCP-Organization-Id"))
                .isEqualTo("o");
    }

    @Test
    void aStateThatLacksAValueIsNamed() throws Exception {
        answer("{}", FakeBackend.reply(200, "{}"));

        assertThat(verify("read an agent", null)).singleElement().asString().contains("an agent", "agentId");
    }

    @Test
    void noPartOfTheCredentialShowsWhereAReplyIsCut() throws Exception {
        backend.answers(500, "x".repeat(295) + "s3cret");
        assertThat(verify("read an agent", null))
                .singleElement()
                .asString()
                .contains("HTTP 500")
                .doesNotContain("s3c");
    }

    @Test
    void aHeaderSettingThatNamesNoHeaderIsMisuse() {
        assertThat(kit(
                        Map.of("MCP_API_KEY", "s3cret", "BACKEND_AUTH_HEADER", "X-Key: abc"),
                        "verify --url {url} --state-url {url}"))
                .isEqualTo(2);
        assertThat(output.toString()).contains("BACKEND_AUTH_HEADER must be");
    }

    @Test
    void aFailureExitsWithOneAndAReportThatParses(@TempDir Path folder) throws Exception {
        backend.answers(500, "\0<&> s3cret");
        Path report = folder.resolve("new/report.xml");

        int code = kit(
                Map.of("MCP_API_KEY", "s3cret"),
                "verify --url {url} --state-url {url}/state --without connectors --report " + report);

        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(report.toFile())
                .getDocumentElement();
        assertThat(code).isEqualTo(1);
        assertThat(suite.getElementsByTagName("testcase").getLength())
                .isEqualTo(Pacts.IGNITIONRAG.headings().size());
        assertThat(suite.getAttribute("skipped")).isEqualTo("2");
        assertThat(suite.getTextContent() + output).contains("HTTP 500").doesNotContain("s3cret");
    }

    @Test
    void withoutAToolsetItsHandWrittenInteractionsAreSkippedToo(@TempDir Path folder) {
        backend.answers(500, "{}");

        kit(
                Map.of("MCP_API_KEY", "s3cret"),
                "verify --url {url} --state-url {url}/state --without extras,get_agent --report "
                        + folder.resolve("r.xml"));

        assertThat(output.toString())
                .contains("skipped list a document's chunks")
                // Other tools send it too.
                .contains("FAILED  read an agent (");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            verify --url {url} --state-url {url}                  | MCP_API_KEY is missing
            verify --url localhost:3001 --state-url {url}         | --url must be
            verify --url {url} --state-url {url} --without luck   | versions
            """)
    void misuseExitsWithTwo(String command, String message) {
        assertThat(kit(Map.of(), command)).isEqualTo(2);
        assertThat(output.toString()).contains(message);
    }

    @Test
    void publishingSendsThePactWithItsVersionAndBranch() {
        backend.answers(
                200,
                "{\"_links\": {\"pb:publish-contracts\": {\"href\": \"%s/contracts/publish\"}}}"
                        .formatted(backend.url()));

        int code = kit(
                Map.of("PACT_BROKER_TOKEN", "t0ken"),
                "publish --broker-url {url} --consumer-version abc123 --branch main");

        FakeBackend.Request sent = backend.calls().get(backend.calls().size() - 1);
        JsonNode body = Json.MAPPER.readTree(sent.body());
        JsonNode pact = Json.MAPPER.readTree(body.at("/contracts/0/content").binaryValue());
        assertThat(code).as(output.toString()).isZero();
        assertThat(sent.headers().get("Authorization")).isEqualTo("Bearer t0ken");
        assertThat(List.of(
                        body.path("pacticipantVersionNumber").asString(),
                        body.path("branch").asString()))
                .containsExactly("abc123", "main");
        assertThat(pact.path("interactions")).hasSameSizeAs(Pacts.IGNITIONRAG.headings());
    }

    @Test
    void aBrokersRefusalExitsWithOne() {
        backend.answers(401, "{}");

        assertThat(kit(Map.of(), "publish --broker-url {url} --consumer-version 1 --branch main"))
                .isEqualTo(1);
        assertThat(output.toString()).contains("401").doesNotContain("\tat ");
    }

    private void answer(String values, FakeBackend.Script operation) {
        backend.validates(operation);
        backend.answers(
                (request, response) -> (request.target().equals("/state") ? FakeBackend.reply(200, values) : operation)
                        .answer(request, response));
    }

    private List<String> verify(String interaction, String authHeader) throws Exception {
        Map<String, String> variables = new HashMap<>(Map.of("MCP_API_KEY", "s3cret"));
        if (authHeader != null) {
            variables.put("BACKEND_AUTH_HEADER", authHeader);
        }
        try (var provider = new Provider(Pacts.IGNITIONRAG.catalogue(), URI.create(backend.url()), variables)) {
            return new Verifier(provider, URI.create(backend.url() + "/state"), Map.of())
                    .verify(Pacts.IGNITIONRAG.named(interaction).orElseThrow().interaction())
                    .problems();
        }
    }

    private int kit(Map<String, String> variables, String command) {
        var writer = new PrintWriter(output, true);
        return Kit.commandLine(variables)
                .setOut(writer)
                .setErr(writer)
                .execute((command.replace("{url}", backend.url()) + " --catalogue IgnitionRAG").split(" ", -1));
    }
}
