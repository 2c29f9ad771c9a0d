package dev.chartermcp.embedded.ignitionrag;

import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.host.BackendHost;
import dev.chartermcp.embedded.host.RunningBackend;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.storage.Database;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConnection;

/** The real backend on a loopback port. Tests share one, and keep apart by each taking a tenant of its own. */
public final class TestBackend implements AutoCloseable {
    private static TestBackend shared;

    private final Map<String, String> settings = new HashMap<>();
    private RunningBackend running;

    private TestBackend(Map<String, String> overrides) {
        settings.put("DATA_DIR", Path.of("target", "test-data", Ids.next("run")).toString());
        settings.put("OUTBOUND_ALLOWED_HOSTS", "127.0.0.1");
        settings.putAll(overrides);
        running = BackendHost.own(new IgnitionRagBackend(), variables());
    }

    /** Has no language model, and may call servers on 127.0.0.1. Never close it. */
    public static synchronized TestBackend shared() {
        if (shared == null) {
            shared = new TestBackend(Map.of());
        }
        return shared;
    }

    /** Another backend, for a test that needs other settings or a restart. */
    public static TestBackend start(Map<String, String> settings) {
        return new TestBackend(settings);
    }

    /** A user, with user scope, of an organisation that has nothing yet. */
    public TenantClient newTenant() {
        return as(Tenant.user(Ids.next("org"), Ids.next("user")));
    }

    public TenantClient as(Tenant tenant) {
        return new TenantClient(this, tenant, Map.of());
    }

    public <T> T bean(Class<T> type) {
        return running.bean(type);
    }

    /** How many instructions SQLite runs for {@code work}: a measure of its cost that no other load changes. */
    public int sqlSteps(Runnable work) {
        AtomicInteger steps = new AtomicInteger();
        bean(Database.class)
                .atomically(() -> bean(JdbcClient.class).sql("SELECT 1").query(row -> {
                    SQLiteConnection connection =
                            row.getStatement().getConnection().unwrap(SQLiteConnection.class);
                    ProgressHandler.setHandler(connection, 1, new ProgressHandler() {
                        @Override
                        protected int progress() {
                            steps.incrementAndGet();
                            return 0;
                        }
                    });
                    try {
                        work.run();
                    } finally {
                        ProgressHandler.clearHandler(connection);
                    }
                }));
        return steps.get();
    }

    public URI url() {
        return running.url();
    }

    public String secret() {
        return running.secret();
    }

    public Variables variables() {
        return new Variables(settings);
    }

    /** Stops, unless it is stopped already, and starts again on the same data. */
    public void restart() {
        running.close();
        running = BackendHost.own(new IgnitionRagBackend(), variables());
    }

    @Override
    public void close() {
        running.close();
    }
}
