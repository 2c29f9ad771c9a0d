package dev.chartermcp.embedded.ignitionrag.traces;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.api.ignitionrag.model.Trace;
import dev.chartermcp.embedded.ignitionrag.TestBackend;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.embedded.ignitionrag.traces.Traces.Filter;
import dev.chartermcp.storage.Database;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class TracesTest {
    private static final int HISTORY = 1000;
    private static final int CONNECTIONS = 8;

    private final TestBackend backend = TestBackend.shared();
    private final Traces traces = backend.bean(Traces.class);
    private final Tenant user = backend.newTenant().tenant();

    @Test
    void aFilteredListDoesNotReadThroughTheHistory() {
        traces.start(user, new Trace().kind("chat").name("Old").workflowId("w").agentId("a"))
                .fail("Old.");
        Tenant colleague = Tenant.user(user.organizationId(), "colleague");
        backend.bean(Database.class)
                .atomically(() -> IntStream.range(0, HISTORY).forEach(n -> {
                    traces.start(user, new Trace().kind("workflow").name("Later"));
                    traces.start(colleague, new Trace().kind("workflow").name("Theirs"));
                }));
        Tenant newcomer = Tenant.user(user.organizationId(), "newcomer");

        for (Filter filter : List.of(
                new Filter("chat", null, null, null),
                new Filter(null, "failed", null, null),
                new Filter(null, null, "w", null),
                new Filter(null, null, null, "a"))) {
            assertCheap(user, filter, 1);
            assertCheap(Tenant.organization(user.organizationId()), filter, 1);
        }
        assertCheap(user, new Filter(null, null, null, null), 20);
        assertCheap(newcomer, new Filter(null, null, null, null), 0);
        assertCheap(newcomer, new Filter("workflow", null, null, null), 0);
    }

    @Test
    void anInterruptedThreadEndsItsTraceThoughTheDatabaseIsBusy() {
        Recording recording = traces.start(user, new Trace().kind("chat").name("Cancelled"));
        List<Stream<Integer>> readers = Stream.generate(
                        () -> backend.bean(JdbcClient.class).sql("SELECT 1").query(Integer.class).stream())
                .limit(CONNECTIONS)
                .toList();

        Thread.currentThread().interrupt();
        Throwable waitEnded = catchThrowable(recording::cancel);
        boolean stillInterrupted = Thread.interrupted();
        readers.forEach(Stream::close);

        assertThat(waitEnded).hasCauseInstanceOf(InterruptedException.class);
        assertThat(stillInterrupted).isTrue();
        await().until(() ->
                traces.list(user, new Filter(null, "cancelled", null, null), 1).size() == 1);
    }

    private void assertCheap(Tenant tenant, Filter filter, int found) {
        assertThat(backend.sqlSteps(
                        () -> assertThat(traces.list(tenant, filter, 20)).hasSize(found)))
                .as("%s", filter)
                .isBetween(1, HISTORY);
    }
}
