package dev.chartermcp.catalogues.ignitionrag;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.TestServer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The tools that start or follow work have room for a hint. */
class PollHintsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            get_execution_status | {"executionId":"x","waitSeconds":1} | get_execution_status with the same executionId
            execute_workflow     | {"workflowId":"w"}                  | get_execution_status with the same executionId
            evaluate_collection  | {"collectionId":"c"}                | get_evaluation with the same evaluationId
            get_evaluation       | {"evaluationId":"x"}                | get_evaluation with the same evaluationId
            """)
    void workThatGoesOnNamesTheToolToPoll(String tool, String arguments, String advice) {
        assertThat(call(TestServer.shared(), tool, arguments, "running")
                        .path("hint")
                        .asString(""))
                .contains(advice);
        assertThat(call(TestServer.shared(), tool, arguments, "completed").has("hint"))
                .isFalse();
    }

    private static JsonNode call(TestServer server, String tool, String arguments, String status) {
        server.backend.answers(200, "{\"id\":\"x\",\"executionId\":\"x\",\"status\":\"" + status + "\"}");
        return server.client().as("ign_acme").call(tool, arguments).result();
    }
}
