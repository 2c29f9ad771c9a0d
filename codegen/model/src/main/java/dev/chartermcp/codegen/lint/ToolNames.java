package dev.chartermcp.codegen.lint;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Marks;
import java.util.Map;

/** Checks the names that a tool uses and the ones it introduces. */
final class ToolNames {
    private ToolNames() {}

    static void check(CatalogueContract catalogue, ToolContract tool, Findings findings) {
        Source file = tool.source();
        if (file.has("toolset")) {
            findings.requireKnown(file.get("toolset").at(), "toolset", tool.toolset(), catalogue.toolsetNames());
        }
        file.get("modes")
                .elements()
                .forEach(mode -> findings.requireKnown(
                        mode.at(), "mode", mode.text(), catalogue.manifest().modes()));
        Map<String, Schema> arguments = tool.input().properties();
        if (tool.isPaged()) {
            checkFree(tool.input(), Marks.OFFSET_ARGUMENT, findings);
            checkFree(requireNonNull(tool.output()), Marks.TRUNCATED_FIELD, findings);
        }
        for (Source alias : file.get("aliases").elements()) {
            Unique targets = new Unique(Rule.DUPLICATE_NAME, "argument", findings);
            alias.get("arguments").fields().forEach((old, current) -> {
                targets.claim(current);
                findings.requireKnown(current.at(), "argument", current.text(), arguments.keySet());
                if (arguments.containsKey(old)) {
                    findings.add(
                            current.at(),
                            Rule.DUPLICATE_NAME,
                            "\"%s\" is both a retired argument and a current one.".formatted(old),
                            "List only the arguments whose names changed.");
                }
            });
        }
    }

    private static void checkFree(Schema schema, String name, Findings findings) {
        Schema taken = schema.properties().get(name);
        if (taken != null) {
            findings.add(
                    taken.at(),
                    Rule.RESERVED_NAME,
                    "The server adds \"%s\" to a tool with a pageable result.".formatted(name),
                    "Rename this, or drop x-pageable if the backend pages by itself.");
        }
    }
}
