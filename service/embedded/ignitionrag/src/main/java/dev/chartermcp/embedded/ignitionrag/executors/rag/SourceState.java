package dev.chartermcp.embedded.ignitionrag.executors.rag;

import dev.chartermcp.common.Digests;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The state of all that this backend stores and a run can answer from. */
@Component
final class SourceState {
    /** A document's text never changes under its id, and only a workflow with a trigger.tool node can be called. */
    private static final String PARTS = """
            SELECT documents.id FROM documents JOIN collections ON collections.id = collection_id
                WHERE %1$s AND replaced_by IS NULL
            UNION ALL SELECT id || rag_config FROM collections WHERE %1$s
            UNION ALL SELECT id || version FROM agents WHERE %1$s
            UNION ALL SELECT id || version FROM skills WHERE %1$s
            UNION ALL SELECT id || version FROM workflows WHERE %1$s AND instr(body, '"trigger.tool"')
            ORDER BY 1""".formatted(Tenant.VISIBLE);

    private final JdbcClient jdbc;

    SourceState(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** A digest, which differs after any change that the tenant can see. */
    String of(Tenant tenant) {
        return Digests.sha256(jdbc.sql(PARTS)
                .params(tenant.params())
                .query(String.class)
                .list()
                .toString());
    }
}
