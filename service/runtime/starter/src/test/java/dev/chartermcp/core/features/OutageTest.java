package dev.chartermcp.core.features;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.testing.ModernClient;
import dev.chartermcp.testing.TestServer;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An outage never reads as absence, whatever its code. */
class OutageTest {
    private final TestServer server = TestServer.shared();
    private final ModernClient client = new ModernClient(
            server, "dsk_org" + UUID.randomUUID(), "{'extensions': {'io.modelcontextprotocol/tasks': {}}}");

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource({"500, UNKNOWN_ERROR", "400, UNKNOWN_ERROR", "500, TABLE_NOT_FOUND", "503, INVALID_ARGUMENTS"})
    void onATaskOrAResource(int status, String code) {
        server.backend.answers(status, "{\"error\":\"The database is down\",\"code\":\"%s\"}".formatted(code));

        assertThat(List.of(
                        client.send("tasks/get", "{'taskId': 'execute_workflow:1:ex_1'}"),
                        client.send("resources/read", "{'uri': 'desk://workflows/wf_1'}")))
                .allSatisfy(answer -> {
                    assertThat(answer.at("/error/code").asInt()).isEqualTo(-32603);
                    assertThat(answer.at("/error/data/code").asString()).isEqualTo(code);
                });
    }
}
