package dev.chartermcp.embedded.ignitionrag.engine;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.nodes.graph.Node;
import dev.chartermcp.nodes.graph.Problem;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** One node during validation, and where its executor reports what it foresees. */
public final class Preflight {
    private final Tenant tenant;
    private final Program program;
    private final Node node;
    private final ObjectNode config;
    private final List<Problem> errors;
    private final List<Problem> warnings;

    Preflight(
            Tenant tenant,
            Program program,
            Node node,
            ObjectNode config,
            List<Problem> errors,
            List<Problem> warnings) {
        this.tenant = tenant;
        this.program = program;
        this.node = node;
        this.config = config;
        this.errors = errors;
        this.warnings = warnings;
    }

    public Tenant tenant() {
        return tenant;
    }

    public Program program() {
        return program;
    }

    public <T> T config(Class<T> type) {
        return Json.MAPPER.treeToValue(config, type);
    }

    /** An error if {@code parse} throws an {@link ApiException}: the config's own text is at fault. Returns whether it passed. */
    public boolean require(String field, Runnable parse) {
        return attempt(parse, errors, "Correct config.%s with update_node_config.".formatted(field));
    }

    /** A warning if {@code lookUp} throws an {@link ApiException}: something that the node relies on is missing. */
    public void expect(Runnable lookUp, String fix) {
        attempt(lookUp, warnings, fix);
    }

    private boolean attempt(Runnable attempt, List<Problem> problems, String fix) {
        try {
            attempt.run();
            return true;
        } catch (ApiException failure) {
            problems.add(new Problem(failure.code(), failure.getMessage(), fix)
                    .in(node.toString())
                    .at(node));
            return false;
        }
    }
}
