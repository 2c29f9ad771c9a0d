package dev.chartermcp.mcp.rpc;

import static dev.chartermcp.mcp.Messages.call;
import static dev.chartermcp.mcp.Messages.json;
import static dev.chartermcp.mcp.Messages.modern;
import static dev.chartermcp.mcp.ToolResult.textBlock;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.Revision;
import dev.chartermcp.mcp.SampleService;
import dev.chartermcp.mcp.ToolCall;
import dev.chartermcp.mcp.ToolResult;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class RoundTripTest {
    private static final String FORMS = "{'elicitation': {}}";
    private static final String YES = "{'confirm': {'action': 'accept', 'content': {'confirm': true}}}";

    @Test
    void consentComesBackWithTheSignedState() {
        JsonNode asked = send("ann", delete("{'a': 1, 'b': 2}")).path("result");
        assertThat(asked.path("resultType").asString()).isEqualTo("input_required");
        assertThat(asked.at("/inputRequests/confirm/params/message").asString()).isEqualTo("Sure?");

        assertThat(text(send("ann", retry(delete("{'b': 2, 'a': 1}"), asked, YES))))
                .isEqualTo("true");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'action': 'decline'}",
                "{'action': 'cancel', 'content': {'confirm': true}}",
                "{'action': 'accept', 'content': {'confirm': false}}"
            })
    void anythingButYesIsNo(String answer) {
        JsonNode asked = send("ann", delete("{}")).path("result");

        assertThat(text(send("ann", retry(delete("{}"), asked, "{'confirm': " + answer + "}"))))
                .isEqualTo("false");
    }

    @Test
    void consentWithoutStateOrInTheWrongFormIsAskedAgain() {
        JsonNode asked = send("ann", delete("{}")).path("result");
        ObjectNode unsigned = delete("{}");
        unsigned.withObject("/params").set("inputResponses", json(YES));

        assertThat(List.of(
                        unsigned,
                        retry(delete("{}"), asked, "{'confirm': 7}"),
                        retry(delete("{}"), asked, YES.replace("true", "'yes'"))))
                .allMatch(request -> send("ann", request).path("result").has("inputRequests"));
    }

    @Test
    void stateServesNoOtherCallerToolOrArguments() {
        JsonNode asked = send("ann", delete("{'id': 1}")).path("result");
        JsonNode altered = Json.object()
                .put("requestState", "A" + asked.path("requestState").asString());

        assertThat(List.of(
                        send("bob", retry(delete("{'id': 1}"), asked, YES)),
                        send("ann", retry(delete("{'id': 2}"), asked, YES)),
                        send("ann", retry(modern(call(1, "other", "{'id': 1}"), FORMS), asked, YES)),
                        send("ann", retry(delete("{'id': 1}"), altered, YES))))
                .allMatch(answer -> answer.at("/error/code").asInt(0) == -32602);
    }

    @Test
    void stateExpires() {
        Request request = Request.of(delete("{}"));
        Clock earlier = Clock.offset(Clock.systemUTC(), Duration.ofMinutes(-16));
        String sealed = new RequestState(new byte[] {1}, request, earlier).seal(Json.object());

        assertThatThrownBy(() -> new RequestState(new byte[] {1}, request, Clock.systemUTC()).open(sealed))
                .hasMessageContaining("has expired");
    }

    @Test
    void earlierAnswersTravelInTheState() {
        Supplier<ObjectNode> twice = () -> modern(call(1, "twice", "{}"), "{'elicitation': {'form': {}}, 'roots': {}}");

        JsonNode second = send(
                        "ann", retry(twice.get(), send("ann", twice.get()).path("result"), YES))
                .path("result");

        assertThat(second.path("inputRequests").propertyNames()).containsExactly("where");
        assertThat(text(send("ann", retry(twice.get(), second, "{'where': {'roots': []}}"))))
                .isEqualTo("{\"where\":{\"roots\":[]}}");
    }

    @Test
    void nothingIsAskedThatTheClientCannotAnswer() {
        JsonNode urlsOnly = send("ann", modern(call(1, "delete", "{}"), "{'elicitation': {'url': {}}}"));

        assertThat(urlsOnly.at("/error/code").asInt()).isEqualTo(-32021);
        assertThat(urlsOnly.at("/error/data/requiredCapabilities")).isEqualTo(json(FORMS));
        assertThat(send("ann", call(1, "delete", "{}")).at("/error/message").asString())
                .contains("2026-07-28");
    }

    private static ObjectNode delete(String arguments) {
        return modern(call(1, "delete", arguments), FORMS);
    }

    private static ObjectNode retry(ObjectNode request, JsonNode asked, String responses) {
        request.withObject("/params")
                .set("requestState", asked.path("requestState"))
                .set("inputResponses", json(responses));
        return request;
    }

    private static String text(JsonNode answer) {
        return answer.at("/result/content/0/text").asString();
    }

    /** Each request meets a new server, as it might among replicas. */
    private static JsonNode send(String caller, ObjectNode request) {
        Channel channel = new Channel() {
            @Override
            public Revision revisionOf(Request sent) {
                return Negotiation.settle(sent, null);
            }

            @Override
            public void send(Outgoing notification) {}
        };
        return new Dispatcher(new Asking(caller), channel)
                .answer(request)
                .block(Duration.ofSeconds(20))
                .json();
    }

    private static final class Asking extends SampleService {
        private final String caller;

        Asking(String caller) {
            this.caller = caller;
        }

        @Override
        public Optional<byte[]> stateKey() {
            return Optional.of(caller.getBytes(UTF_8));
        }

        @Override
        public Mono<ToolResult> call(ToolCall call) {
            call.arguments().put("converted", true);
            Mono<?> answer = call.dialogue().confirm("Sure?");
            if (call.name().equals("twice")) {
                answer = answer.then(call.dialogue().ask(json("{'where': {'method': 'roots/list'}}")));
            }
            return answer.map(given -> new ToolResult.Content(List.of(textBlock(given.toString()))));
        }
    }
}
