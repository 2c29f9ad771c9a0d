package dev.chartermcp.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Tool;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The fixture's catalogues, as its build left them and as {@code serve} reads them from their folder. */
class SameAsBuiltTest {
    @TempDir
    Path data;

    @Test
    void aServedCatalogueHasTheSameListRequestsAndResults() throws IOException {
        try (var built = new TestServer("ALLOW_DEV_KEY=true", "RATE_LIMIT_AI=0");
                var served = serve(built)) {
            Catalogue desk = built.bean(Catalogues.class).first().contract();
            List<Tool> bound =
                    desk.tools().stream().filter(tool -> tool.binding() != null).toList();
            TestClient ofBuilt = built.client().as("dev-api-key");
            List<String> names = bound.stream().map(Tool::name).toList();

            assertThat(served.client().tools())
                    .hasSizeGreaterThan(10)
                    .isEqualTo(ofBuilt.tools().stream()
                            .filter(tool -> names.contains(tool.path("name").asString()))
                            .toList());
            for (String reply :
                    List.of(FakeBackend.AGENT, "[" + FakeBackend.AGENT + "]", "{\"success\":false,\"error\":\"No\"}")) {
                for (Tool tool : bound) {
                    assertThat(outcome(served.client(), tool, built.backend, reply))
                            .isEqualTo(outcome(ofBuilt, tool, built.backend, reply));
                }
            }
            assertThat(served.source.summary())
                    .anySatisfy(
                            line -> assertThat(line).contains("desk/chat_with_agent", "needs a handler", "\"init\""))
                    .contains("skipped notes: NOTES_URL is not set.");
        }
    }

    private ServedSource serve(TestServer built) throws IOException {
        BackendContract backend =
                built.bean(Catalogues.class).first().contract().backend();
        return new ServedSource(
                new SourceServer.Options("../fixture/contracts", null, null),
                data,
                backend.urlSetting() + "=" + built.backend.url(),
                backend.credentialSetting() + "=" + FakeBackend.SERVICE_KEY);
    }

    /** All that the backend and the client see of a call, but for its id and time. */
    private static List<String> outcome(TestClient client, Tool tool, FakeBackend backend, String reply) {
        backend.reset();
        backend.answers(200, reply);
        Answer answer = client.call(tool.name(), tool.examples().get(0).arguments());
        return Stream.concat(
                        backend.calls().stream()
                                .map(call -> call.method()
                                        + call.target()
                                        + call.headers().entries()
                                        + call.body()),
                        Stream.of(answer.text()))
                .map(text -> text.replace(answer.header("X-Request-Id"), "").replaceAll("\"timestamp\":\"[^\"]*\"", ""))
                .toList();
    }
}
