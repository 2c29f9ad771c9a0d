package dev.chartermcp.core.call;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.SchemaProblem;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.core.results.Pager;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Makes a tool's result fit to show: nothing secret, nothing of another mode, true to its schema and under the cap. */
final class Results {
    private final Pruner withheld;
    private final @Nullable SchemaCheck check;
    private final Pager pager;

    Results(Tool tool, String mode, Pager pager) {
        JsonNode output = tool.outputSchema();
        JsonNode schema = output == null ? Json.object() : output;
        this.withheld = new Pruner(schema, property -> withheldIn(mode, property));
        this.check = output == null ? null : new SchemaCheck(output);
        this.pager = pager;
    }

    Pager pager() {
        return pager;
    }

    /** Redacts {@code result} in place, and throws if it then breaks its schema. */
    JsonNode checked(JsonNode result) {
        if (check == null) {
            return result;
        }
        withheld.prune(result);
        List<SchemaProblem> problems = check.problems(result);
        if (!problems.isEmpty()) {
            String first = problems.get(0).message();
            throw BackendException.badReply("does not match the contract: " + first.substring(0, first.length() - 1));
        }
        return result;
    }

    /** A null where the contract expects a value or nothing is dropped, since clients validate results. */
    private static Pruner.Rule withheldIn(String mode, JsonNode property) {
        if (Pruner.isSecret(property) || Pruner.hiddenIn(mode, property)) {
            return Pruner.Rule.ALL;
        }
        return property.has("type") && !Schemas.allows(property, "null") ? Pruner.Rule.NULLS : Pruner.Rule.NOTHING;
    }
}
