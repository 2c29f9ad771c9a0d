package dev.chartermcp.embedded.ignitionrag.engine;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What every node of one run shares. */
public final class RunContext {
    private final String executionId;
    private final Tenant tenant;
    private final Program program;
    private final ObjectNode input;
    private final ObjectNode variables;
    private final List<Consumer<JsonNode>> responseWatchers = new ArrayList<>();

    public RunContext(String executionId, Tenant tenant, Program program, ObjectNode input, ObjectNode variables) {
        this.executionId = executionId;
        this.tenant = tenant;
        this.program = program;
        this.input = input.deepCopy();
        this.variables = variables;
    }

    public Tenant tenant() {
        return tenant;
    }

    public Program program() {
        return program;
    }

    /** Fills the fields that the run's input leaves out, for this node and all later ones, and returns it. */
    public ObjectNode inputWith(@Nullable ObjectNode defaults) {
        if (defaults != null) {
            defaults.forEachEntry(input::putIfAbsent);
        }
        return input.deepCopy();
    }

    /** {@code watcher} gets the value of the first output.response node, once the whole run has succeeded with no warning. */
    public void onResponse(Consumer<JsonNode> watcher) {
        responseWatchers.add(watcher);
    }

    void responded(JsonNode response) {
        responseWatchers.forEach(watcher -> watcher.accept(response));
    }

    ObjectNode scope() {
        return Json.object().put("executionId", executionId).set("input", input).set("vars", variables);
    }
}
