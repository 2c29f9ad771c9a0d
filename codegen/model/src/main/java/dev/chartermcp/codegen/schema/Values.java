package dev.chartermcp.codegen.schema;

import com.networknt.schema.SchemaException;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.SchemaProblem;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Holds a value written in a contract to a schema of that contract. */
public final class Values {
    private Values() {}

    public static List<SchemaProblem> problems(Schema schema, JsonNode value) {
        try {
            return schema.derived("check", same -> new SchemaCheck(schema.toJson()))
                    .problems(value);
        } catch (SchemaException | IllegalArgumentException | JacksonException e) {
            // The schema itself is broken, which another rule reports where it is written.
            return List.of();
        }
    }

    public static void checkExample(Schema schema, Source example, Findings findings) {
        if (example.exists()) {
            problems(schema, example.value())
                    .forEach(problem -> findings.add(
                            example.find(problem.path()).at(),
                            Rule.EXAMPLE,
                            problem.message(),
                            "Correct the example, or the schema."));
        }
    }
}
