package dev.chartermcp.core.call;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.SchemaProblem;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;

/** Makes a tool's result fit to show: nothing secret, nothing of another mode, and true to its schema. */
final class Results {
    private final Pruner withheld;
    private final @Nullable SchemaCheck check;

    private final Supplier<Unexpected> unexpected;

    /** {@code operation} is the one that the tool is bound to. */
    Results(Tool tool, @Nullable Operation operation, String mode) {
        JsonNode output = tool.outputSchema();
        JsonNode schema = output == null ? Json.object() : output;
        this.withheld = new Pruner(schema, property -> withheldIn(mode, property));
        this.check = output == null ? null : new SchemaCheck(output);
        this.unexpected = SingletonSupplier.of(() -> new Unexpected(schema, operation));
    }

    /** Redacts {@code result} in place, and moves aside what then breaks its schema. It throws if that leaves no result. */
    JsonNode checked(JsonNode result) {
        if (check == null) {
            return result;
        }
        withheld.prune(result);
        List<SchemaProblem> problems = check.problems(result);
        return problems.isEmpty() ? result : unexpected.get().moveFrom(result, check, problems.get(0));
    }

    /** A null where the contract expects a value or nothing is dropped, or is an empty list, since clients validate results. */
    private static Pruner.Rule withheldIn(String mode, JsonNode property) {
        if (Marks.isSecret(property) || Pruner.hiddenIn(mode, property)) {
            return Pruner.Rule.ALL;
        }
        if (!property.has("type") || Schemas.allows(property, "null")) {
            return Pruner.Rule.NOTHING;
        }
        return Schemas.allows(property, "array") ? Pruner.Rule.NULL_FOR_A_LIST : Pruner.Rule.NULLS;
    }
}
