package dev.chartermcp.embedded.llm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.llm.ScriptedLlm.Reply;
import dev.chartermcp.embedded.llm.ScriptedLlm.Request;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class LlmTest {
    private static final ScriptedLlm ENDPOINT = ScriptedLlm.start();
    private static final Llm LLM = Llm.from(new Variables(ENDPOINT.settings()));
    private static final Prompt HELLO = Prompt.of("Hello");
    private static final JsonNode CITY = Json.MAPPER.readTree("""
            {"type": "object", "properties": {"city": {"type": "string", "minLength": 2}}, "required": ["city"]}""");
    private static final String HALF_A_STREAM = "data: {\"choices\":[{\"delta\":{\"content\":\"Half\"}}]}\n\n";

    private final List<String> tokens = new ArrayList<>();

    @BeforeEach
    void clearScript() {
        ENDPOINT.reset();
    }

    @AfterAll
    static void stop() {
        ENDPOINT.close();
    }

    @Test
    void sendsThePromptAndReadsTheAnswer() {
        ENDPOINT.say("Bonjour é日本🙂");

        Completion answer = LLM.complete(
                HELLO.system("Be brief.").system("In French.").temperature(0.5).maxTokens(20));

        assertThat(answer)
                .isEqualTo(new Completion(
                        "Bonjour é日本🙂", List.of(), ScriptedLlm.MODEL, "stop", 10, 5, answer.reasoning()));
        Request request = ENDPOINT.requests().get(0);
        assertThat(request.authorization()).isEqualTo("Bearer " + ScriptedLlm.KEY);
        assertThat(request.text()).isEqualTo("Be brief.\n\nIn French.\nHello");
        assertThat(request.body().path("temperature").asDouble()).isEqualTo(0.5);
        assertThat(request.body().path("max_tokens").asInt()).isEqualTo(20);
        assertThat(request.body().has("tools")).isFalse();
    }

    @Test
    void streamsTokensInOrder() {
        ENDPOINT.say("un deux 🙂");

        assertThat(LLM.stream(HELLO, tokens::add).text()).isEqualTo("un deux 🙂");
        assertThat(tokens).containsExactly("un ", "deux ", "🙂");
    }

    @Test
    void offersToolsAndReturnsTheirResults() {
        ENDPOINT.callTool("weather", "{\"city\":\"Oslo\"}");
        ENDPOINT.say("Cold.");
        Prompt prompt = HELLO.tools(List.of(new ToolDefinition("weather", "The weather.", CITY)));

        Completion asking = LLM.stream(prompt, tokens::add);
        ToolCall call = asking.toolCalls().get(0);
        LLM.complete(prompt.then(asking.asMessage()).then(new Message.ToolResult(call, "-3")));

        assertThat(call).isEqualTo(new ToolCall("call_1", "weather", "{\"city\":\"Oslo\"}"));
        JsonNode sent = ENDPOINT.requests().get(1).body();
        assertThat(sent.at("/tools/0/function/parameters/properties")).isEqualTo(CITY.path("properties"));
        assertThat(sent.at("/messages/2/tool_call_id").asString()).isEqualTo("call_1");
    }

    @Test
    void asksAgainForJsonThatBreaksTheSchema() {
        ENDPOINT.say("{}");
        ENDPOINT.say("```json\n{\"city\": \"Oslo\"}\n```");

        assertThat(LLM.structured(HELLO, CITY).path("city").asString()).isEqualTo("Oslo");
        assertThat(ENDPOINT.requests().get(0).body().at("/response_format/json_schema/schema"))
                .isEqualTo(CITY);
        assertThat(ENDPOINT.requests().get(1).lastMessage()).contains("city is required");
    }

    @Test
    void givesUpOnAModelThatNeverWritesJson() {
        ENDPOINT.otherwise(request -> Reply.text("Oslo, I think."));

        assertFails(() -> LLM.structured(HELLO, CITY), "LLM_BAD_ANSWER", "not valid JSON");
    }

    @ParameterizedTest
    @CsvSource({"401,LLM_KEY_REFUSED", "404,LLM_MODEL_NOT_FOUND", "429,LLM_RATE_LIMITED", "500,LLM_FAILED"})
    void explainsARefusalWithoutTheKey(int status, String code) {
        ENDPOINT.otherwise(
                request -> Reply.failure(status, "{\"error\":{\"message\":\"No: " + ScriptedLlm.KEY + "\"}}"));

        assertFails(() -> LLM.complete(HELLO), code, "HTTP " + status);
        assertFails(() -> LLM.stream(HELLO, tokens::add), code, "HTTP " + status);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<html>Welcome</html>", "{}", HALF_A_STREAM})
    void refusesAReplyThatIsNotAWholeCompletion(String body) {
        ENDPOINT.otherwise(request -> Reply.failure(200, body));

        assertFails(() -> LLM.complete(HELLO), "LLM_FAILED", "cut off");
        assertFails(() -> LLM.stream(HELLO, tokens::add), "LLM_FAILED", "cut off");
    }

    @Test
    void stopsWaitingForAnAnswerThatStalls() {
        ENDPOINT.otherwise(request -> (asked, exchange) -> {
            ScriptedWire.send(exchange, 200, "text/event-stream", HALF_A_STREAM);
            exchange.getResponseBody().flush();
            new CountDownLatch(1).await();
        });
        Llm impatient = Llm.at(new LlmEndpoint(URI.create(ENDPOINT.url()), null, "slow", Duration.ofMillis(400)));

        assertFails(() -> impatient.complete(HELLO), "LLM_TIMEOUT", "LLM_TIMEOUT_SECONDS");
        assertFails(() -> impatient.stream(HELLO, tokens::add), "LLM_TIMEOUT", "LLM_TIMEOUT_SECONDS");
    }

    @Test
    void fallsBackOnlyBeforeTheFirstToken() {
        Llm spare = Llm.at(new LlmEndpoint(
                URI.create(ENDPOINT.url() + "/chat/completions/"), null, "spare", Duration.ofSeconds(30)));
        Llm both = LLM.withFallback(spare);
        ENDPOINT.fail(503, "{}");
        ENDPOINT.say("Here.");
        ENDPOINT.fail(200, HALF_A_STREAM);

        assertThat(both.stream(HELLO.model("large"), tokens::add).model()).isEqualTo("spare");
        assertFails(() -> both.stream(HELLO, tokens::add), "LLM_FAILED", "cut off");
        assertThat(tokens).containsExactly("Here.", "Half");
    }

    @Test
    void saysHowToConfigureAModel() {
        assertFails(() -> Llm.from(new Variables(Map.of())).complete(HELLO), "LLM_NOT_CONFIGURED", "LLM_BASE_URL");

        Variables half = new Variables(Map.of("LLM_BASE_URL", ENDPOINT.url()));
        assertThat(LlmEndpoint.from(half)).isEmpty();
        assertThatThrownBy(half::check).hasMessageContaining("LLM_MODEL");
    }

    private static void assertFails(ThrowingCallable call, String code, String words) {
        assertThatThrownBy(call)
                .hasMessageContaining(words)
                .hasMessageNotContaining(ScriptedLlm.KEY)
                .hasNoCause()
                .hasFieldOrPropertyWithValue("code", code);
    }
}
