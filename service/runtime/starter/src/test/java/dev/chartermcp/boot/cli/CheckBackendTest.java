package dev.chartermcp.boot.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestServer;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class CheckBackendTest {

    private final FakeBackend backend = new FakeBackend();
    private final StringWriter output = new StringWriter();

    @AfterEach
    void stop() {
        backend.close();
    }

    @Test
    void tellsMatchingMissingAndDifferentlyShapedApartWithReadsAlone() {
        backend.answers((request, response) -> (switch (request.target().replace("/api", "")) {
                    case "/agents" -> FakeBackend.reply(200, "[{\"id\":\"a/1\",\"name\":\"Legal\",\"added\":true}]");
                    case "/agents/a%2F1" -> FakeBackend.reply(200, "{\"id\":\"a/1\",\"title\":\"private\"}");
                    case "/models" -> FakeBackend.reply(200, "<html>");
                    case "/workflows" -> FakeBackend.reply(404, "Cannot GET");
                    case "/connectors" -> FakeBackend.reply(403, "{\"error\":\"No\",\"code\":\"FEATURE_DISABLED\"}");
                    default -> FakeBackend.reply(404, "{\"error\":\"No such thing\"}");
                })
                .answer(request, response));

        assertThat(check("--org", "acme")).isEqualTo(1);

        assertThat(output.toString())
                .containsPattern("matching +listAgents ")
                .containsPattern("matching +validateKey ")
                .containsPattern("matching +getExecution .*only its 404")
                .containsPattern("differently shaped +getAgent .*name is required")
                .containsPattern("differently shaped +listModels .*not JSON")
                .containsPattern("missing +listWorkflows ")
                .containsPattern("missing +listDocuments ")
                .containsPattern("failed +listConnectors .*FEATURE_DISABLED")
                .containsPattern("not tried +createAgent ")
                .doesNotContain("private");
        assertThat(backend.calls())
                .allMatch(call -> call.method().equals("GET")
                        && call.headers().get("X-MCP-Organization-Id").equals("acme"));
    }

    @Test
    void aRefusedCredentialIsNamedAndNotShown() {
        backend.answers(401, "{\"error\":\"" + FakeBackend.SERVICE_KEY + " is wrong\"}");

        assertThat(check()).isEqualTo(1);
        assertThat(output.toString())
                .containsPattern("failed +listAgents .*Check DESK_SERVICE_KEY")
                .doesNotContain(FakeBackend.SERVICE_KEY);
    }

    @Test
    void aBackendThatIsDownFailsEveryRead() {
        backend.close();

        assertThat(check()).isEqualTo(1);
        assertThat(output.toString())
                .containsPattern("failed +getHealth .*cannot be reached")
                .doesNotContain("matching");
    }

    private int check(String... arguments) {
        var variables = Map.of("DESK_ADDRESS", backend.url(), "DESK_SERVICE_KEY", FakeBackend.SERVICE_KEY);
        return new CommandLine(new CheckBackendCommand(new Launch(TestServer.Application.class, variables, Map.of())))
                .setOut(new PrintWriter(output, true))
                .execute(arguments);
    }
}
