package dev.chartermcp.core.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class PollHintTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            get_execution_status | {"executionId":"x"} | get_execution_status with the same executionId
            execute_workflow     | {"workflowId":"w"}  | get_execution_status with the same executionId
            start_export         | {}                  | get_export with the same exportId
            get_export           | {"exportId":"x"}    | get_export with the same exportId
            """)
    void workThatGoesOnNamesTheToolToPoll(String tool, String arguments, String advice) {
        assertThat(call(TestServer.shared(), tool, arguments, "running")
                        .path("hint")
                        .asString(""))
                .contains(advice);
        assertThat(call(TestServer.shared(), tool, arguments, "completed").has("hint"))
                .isFalse();
    }

    @Test
    void aToolThatIsSwitchedOffIsNotNamed() throws IOException {
        try (var server = new TestServer("TOOLS_DISABLED=get_execution_status")) {
            assertThat(call(server, "execute_workflow", "{\"workflowId\":\"w\"}", "running")
                            .has("hint"))
                    .isFalse();
        }
    }

    private static JsonNode call(TestServer server, String tool, String arguments, String status) {
        server.backend.answers(200, "{\"id\":\"x\",\"executionId\":\"x\",\"status\":\"" + status + "\"}");
        return server.client().as("dsk_acme").call(tool, arguments).result();
    }
}
