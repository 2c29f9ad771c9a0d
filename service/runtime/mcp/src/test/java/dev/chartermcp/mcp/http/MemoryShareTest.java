package dev.chartermcp.mcp.http;

import static dev.chartermcp.mcp.Messages.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.budget.MemoryBudget;
import dev.chartermcp.mcp.SampleService;
import dev.chartermcp.mcp.http.Endpoint.Reply;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

@Timeout(60)
class MemoryShareTest {
    private final SampleService service = new SampleService();
    private final Endpoint endpoint = new Endpoint(service, Duration.ofSeconds(10), new MemoryBudget(4 << 20));

    static String[] largeArguments() {
        return new String[] {"{'text': '" + "x".repeat(300_000) + "'}", "{'list': [" + "[],".repeat(10_000) + "[]]}"};
    }

    @AfterEach
    void stop() {
        endpoint.close();
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("largeArguments")
    void aLargeMessageIsRefusedWhileAnotherFillsTheShareAndSmallOnesGoOn(String arguments)
            throws IOException, InterruptedException {
        String hanging = call(1, "hang", arguments).toString();
        try (Socket holder = endpoint.open(Endpoint.head(hanging.length()) + hanging)) {
            service.started.acquire();

            Reply refused = endpoint.post(call(2, "echo", arguments));
            assertThat(refused.status()).isEqualTo(503);
            assertThat(refused.header("Retry-After")).isEqualTo("2");
            assertThat(endpoint.post(call(3, "echo", "{}")).status()).isEqualTo(200);
            assertThat(service.calls).hasValue(2);
            holder.shutdownOutput();
            service.cancelled.acquire();
        }

        // Its claim ends a moment after its call does.
        while (endpoint.post(call(4, "echo", arguments)).status() == 503) {
            Thread.sleep(10);
        }
        assertThat(service.calls).hasValue(3);
    }

    @Test
    void aBatchKeepsTheAnswersThatFitAndSaysThatTheOthersRan() {
        String batch = List.of(
                        call(1, "long", "{}"), call(2, "long", "{}"), call(3, "long", "{}"), call(4, "echo", "{}"))
                .toString();

        JsonNode answers;
        try (var small = new Endpoint(service, Duration.ofSeconds(10), new MemoryBudget(2 << 20))) {
            answers = small.post(batch).json();
        }

        assertThat(answers).extracting(answer -> answer.has("result")).containsExactly(true, true, false, true);
        assertThat(answers.at("/2/id").asInt()).isEqualTo(3);
        assertThat(answers.at("/2/error/message").asString()).contains("was carried out");
    }
}
