package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Values;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Marks;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/** Checks what a tool tells a model about itself: descriptions, hints and examples. */
public final class ToolDocumentation {
    private ToolDocumentation() {}

    static void check(CatalogueContract catalogue, ToolContract tool, Findings findings) {
        checkDescribed(tool.input(), ToolDocumentation::isOpaque, findings);
        tool.source()
                .get("examples")
                .elements()
                .forEach(example -> Values.checkExample(tool.enforcedInput(), example.get("arguments"), findings));
        Source hints = tool.source().get("annotations");
        if (tool.readOnly() && tool.destructive()) {
            findings.add(
                    hints.at(),
                    Rule.ANNOTATIONS,
                    "The tool is both read-only and destructive.",
                    "Set one of the two to false.");
        }
        if (!tool.readOnly() && tool.scope() == Scope.READ) {
            findings.add(
                    tool.source().get("scope").at(),
                    Rule.ANNOTATIONS,
                    "The tool changes something, yet the read scope is enough to call it.",
                    "Remove scope, or set readOnlyHint to true.");
        }
        Optional<String> method = catalogue.operationOf(tool).map(OperationContract::method);
        if (tool.readOnly()
                && method.filter(Set.of("PUT", "PATCH", "DELETE")::contains).isPresent()) {
            findings.add(
                    hints.at(),
                    Rule.ANNOTATIONS,
                    "The tool is read-only, yet its operation is a %s.".formatted(method.get()),
                    "Set readOnlyHint to false.");
        }
    }

    /** Every word counts against the size budget, so an argument whose name and type say it all may go without. */
    public static boolean isOpaque(String name, Schema argument) {
        return Names.pascal(name).matches(".*Ids?")
                || argument.marked(Marks.ANY_JSON)
                || (argument.is("object") && argument.parts().isEmpty());
    }

    static void checkDescribed(Schema object, BiPredicate<String, Schema> needsWords, Findings findings) {
        object.properties().forEach((name, property) -> {
            if (needsWords.test(name, property) && property.description().isBlank() && !property.isUnresolved()) {
                findings.add(
                        property.at(),
                        Rule.DESCRIPTION,
                        "\"%s\" has no description.".formatted(name),
                        "Say what it is for and, if it is an id, which tool gives it.");
            }
        });
    }
}
