package dev.chartermcp.catalogues.ignitionrag.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.api.ignitionrag.client.ChatClient;
import dev.chartermcp.api.ignitionrag.tools.ChatWithAgentInput;
import dev.chartermcp.api.ignitionrag.tools.ChatWithAgentOutput;
import dev.chartermcp.catalogues.ignitionrag.Stubs;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.testing.EventScripts;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.http.codec.ServerSentEvent;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;
import tools.jackson.databind.JsonNode;

class ChatWithAgentTest {
    private static final String QUESTION = "{\"agentId\":\"agent_1\",\"query\":\"How long?\"}";

    private final TestServer server = TestServer.shared();
    private final TestClient client = server.client().as("ign_acme");

    @Test
    void gathersTheAnswerAndItsSourcesAndStopsAtDone() {
        server.backend.answers(EventScripts.sending(Flux.just(
                        "sources [{\"source\":\"bail.md\",\"score\":0.9,\"content\":\"Trois mois\"}]",
                        "chunk \"Trois\"",
                        "chunk  mois 🙂",
                        "done ")
                .concatWith(Flux.never())));

        JsonNode result = client.call("chat_with_agent", QUESTION).result();

        assertThat(result.path("answer").asString()).isEqualTo("Trois mois 🙂");
        assertThat(result.path("status").asString()).isEqualTo("completed");
        assertThat(result.at("/sources/0/source").asString()).isEqualTo("bail.md");
        assertThat(server.backend.calls().get(0).body())
                .contains(result.path("sessionId").asString());
    }

    @Test
    void aClientThatAsksForProgressGetsItBeforeTheAnswer() {
        server.backend.answers(EventScripts.sending("deep_status {\"message\":\"Planning\"}", "chunk Yes", "done {}"));

        List<JsonNode> messages = EventScripts.received(client.with("Accept", "application/json, text/event-stream")
                .post(TestClient.request(
                        "tools/call",
                        "{\"name\":\"chat_with_agent\",\"arguments\":" + QUESTION
                                + ",\"_meta\":{\"progressToken\":7}}")));

        assertThat(messages)
                .extracting(message -> message.at("/params/message").asString(""))
                .containsExactly("Planning", "Writing the answer", "");
        assertThat(messages.get(2).at("/result/structuredContent/answer").asString())
                .isEqualTo("Yes");
    }

    @Test
    void aStreamThatEndsEarlyIsAnErrorThatKeepsTheText() {
        server.backend.answers(EventScripts.sending("chunk Three"));

        JsonNode error = client.call("chat_with_agent", QUESTION).toolError();

        assertThat(error.path("code").asString()).isEqualTo("BACKEND_BAD_REPLY");
        assertThat(error.at("/details/answerSoFar").asString()).isEqualTo("Three");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            error {"error":"No model","code":"LLM_NOT_CONFIGURED"} | LLM_NOT_CONFIGURED
            error Out of credit                                    | AGENT_FAILED
            sources [{"score":"high"}]                             | BACKEND_BAD_REPLY
            sources [null]                                         | BACKEND_BAD_REPLY
            """)
    void aBadEventIsAToolError(String event, String code) {
        server.backend.answers(EventScripts.sending(event, "done {}"));

        assertThat(client.call("chat_with_agent", QUESTION).errorCode()).isEqualTo(code);
    }

    @Test
    @DisplayName("an agent that is still working at the deadline gives the answer so far")
    void partial() {
        StepVerifier.withVirtualTime(() -> chat(Flux.just(
                        ServerSentEvent.builder("So far").event("chunk").build())))
                .thenAwait(Duration.ofSeconds(47))
                .assertNext(output -> assertThat(List.of(output.getStatus(), output.getAnswer()))
                        .containsExactly("partial", "So far"))
                .expectComplete()
                .verify(Duration.ofSeconds(20));
    }

    @Test
    @DisplayName("an agent that says nothing by the deadline is an error")
    void silent() {
        StepVerifier.withVirtualTime(() -> chat(Flux.empty()))
                .thenAwait(Duration.ofSeconds(47))
                .expectErrorMatches(failure ->
                        failure instanceof ToolException error && error.code().equals("TIMEOUT"))
                .verify(Duration.ofSeconds(20));
    }

    /** A call with 48 seconds left, to an agent that sends these events and then hangs. */
    private static Mono<ChatWithAgentOutput> chat(Flux<ServerSentEvent<String>> events) {
        ChatClient agent = Stubs.of(ChatClient.class, Map.of("streamChat", events.concatWith(Flux.never())));
        ToolContext context = Stubs.of(ToolContext.class, Map.of("backend", agent, "timeLeft", Duration.ofSeconds(48)));
        return new ChatWithAgent().call(new ChatWithAgentInput().agentId("a").query("q"), context);
    }
}
