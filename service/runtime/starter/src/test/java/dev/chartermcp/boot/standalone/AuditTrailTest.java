package dev.chartermcp.boot.standalone;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A call whose record could not be kept is not run. */
class AuditTrailTest {
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();
    private volatile boolean diskFull;

    @Test
    void whileTheLogCannotBeWrittenCallsAreRefusedAndNoRecordIsLost() throws IOException {
        try (var server = new TestServer()) {
            Logging.configureAsAuditTrail("error", new FilterOutputStream(written) {
                @Override
                public void write(int next) throws IOException {
                    if (diskFull) {
                        throw new IOException("No space left on device");
                    }
                    super.write(next);
                }
            });
            TestClient client = server.client().as("dsk_audited");
            diskFull = true;
            client.call("create_agent", "{\"name\":\"first\"}").result();
            await().until(Logging.AUDIT_TRAIL::isStalled);

            Answer refused = client.call("create_agent", "{\"name\":\"second\"}");

            assertThat(refused.status()).isEqualTo(503);
            assertThat(refused.text()).contains("AUDIT_UNAVAILABLE");
            assertThat(server.backend.calls()).hasSize(1);
            assertThat(client.at("/health").get().text()).contains("degraded", "stalled");
            assertThat(client.at("/health/ready").get().status()).isEqualTo(200);

            diskFull = false;
            await().until(() -> !Logging.AUDIT_TRAIL.isStalled());
            assertThat(written.toString(UTF_8))
                    .containsOnlyOnce("\"tool\":\"create_agent\"")
                    .doesNotContain("reserved");
            client.call("create_agent", "{\"name\":\"third\"}").result();
        } finally {
            Logging.configure("error", Logging.Target.STDOUT);
        }
    }
}
