package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.spi.contract.Marks;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Checks that Charter's own keywords stand where the server looks for them. A mark it missed could leak a secret. */
final class MarkPlacement {
    private MarkPlacement() {}

    static void check(ToolContract tool, Findings findings) {
        tool.schemas().forEach(root -> checkReachable(root, /* isProperty= */ false, findings));
        tool.schemas().flatMap(Schema::everyPart).forEach(schema -> {
            if (schema.marked(Marks.PAGEABLE) && !schema.is("array")) {
                findings.add(schema.at(), Rule.MARK, "Only an array can be pageable.", "Move x-pageable to the array.");
            }
            if (schema.keywords().has(Marks.SCALE) && !schema.get("maximum").isNumber()) {
                findings.add(schema.at(), Rule.MARK, "x-scale goes on a number that has a maximum.", "Give it one.");
            }
            if (schema.marked(Marks.ANY_JSON) && schema.keywords().has("type")) {
                findings.add(
                        schema.at(),
                        Rule.MARK,
                        "This is marked as any JSON, yet has a type.",
                        "Remove one of the two.");
            }
        });
        tool.schemas()
                .flatMap(Schema::everyPart)
                .filter(schema -> schema.marked(Direction.ALL_OPTIONAL))
                .forEach(schema -> findings.add(
                        schema.at(),
                        Rule.MARK,
                        "x-all-optional means nothing here.",
                        "Move it to the root of outputSchema."));
        Stream.ofNullable(tool.output())
                .flatMap(Schema::everyPart)
                .filter(schema -> schema.marked(Marks.FILE))
                .forEach(schema -> findings.add(
                        schema.at(),
                        Rule.MARK,
                        "Only an argument can be a file.",
                        "Remove outputSchema, and give bytes as content blocks."));
        checkRequired(tool.input(), tool.name(), tool.modes(), findings);
    }

    /** The node registry hides whole settings, and does not look inside them. */
    static void check(NodeContract node, List<String> modes, Findings findings) {
        Collection<Schema> settings = node.config().properties().values();
        node.config()
                .everyPart()
                .filter(part -> part.mayBeWithheld() && !settings.contains(part))
                .forEach(part -> findings.add(
                        part.at(),
                        Rule.MARK,
                        "In a node, only a whole setting can be hidden.",
                        "Move x-secret or x-modes up to a property of configSchema itself."));
        checkRequired(node.config(), node.type(), modes, findings);
    }

    private static void checkReachable(Schema schema, boolean isProperty, Findings findings) {
        if (schema.mayBeWithheld() && !isProperty) {
            misplaced(schema, findings);
        }
        schema.parts()
                .forEach((applicator, parts) -> parts.values().forEach(part -> {
                    if (Applicator.STRUCTURAL.contains(applicator)) {
                        checkReachable(part, applicator == Applicator.PROPERTIES, findings);
                    } else {
                        part.everyPart().filter(Schema::mayBeWithheld).forEach(marked -> misplaced(marked, findings));
                    }
                }));
    }

    private static void checkRequired(Schema object, String owner, List<String> modes, Findings findings) {
        object.properties().forEach((name, property) -> {
            if (object.requires(name) && !modes.stream().allMatch(property::offeredIn)) {
                findings.add(
                        property.at(),
                        Rule.MARK,
                        "\"%s\" is required, yet refused in a mode that offers %s.".formatted(name, owner),
                        "Make it optional, or offer it in that mode.");
            }
        });
        object.structure()
                .forEach(part -> checkRequired(
                        part, owner, modes.stream().filter(part::offeredIn).toList(), findings));
    }

    private static void misplaced(Schema schema, Findings findings) {
        findings.add(
                schema.at(),
                Rule.MARK,
                "The server would not see x-secret or x-modes here.",
                "Mark a property that is reached through properties, items and additionalProperties alone.");
    }
}
