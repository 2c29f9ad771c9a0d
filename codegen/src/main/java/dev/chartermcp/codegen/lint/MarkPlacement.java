package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.spi.contract.Marks;

/** Checks that Charter's own keywords stand where the server looks for them. A mark it missed could leak a secret. */
final class MarkPlacement {
    private MarkPlacement() {}

    static void check(ToolContract tool, Findings findings) {
        tool.schemas().forEach(root -> checkReachable(root, /* isProperty= */ false, findings));
        tool.schemas().flatMap(Schema::everyPart).forEach(schema -> {
            if (schema.marked(Marks.PAGEABLE) && !schema.is("array")) {
                findings.add(schema.at(), Rule.MARK, "Only an array can be pageable.", "Move x-pageable to the array.");
            }
            if (schema.marked(Marks.ANY_JSON) && schema.keywords().has("type")) {
                findings.add(
                        schema.at(),
                        Rule.MARK,
                        "This is marked as any JSON, yet has a type.",
                        "Remove one of the two.");
            }
        });
        checkRequiredEverywhere(tool, findings);
    }

    private static void checkReachable(Schema schema, boolean isProperty, Findings findings) {
        if (hides(schema) && !isProperty) {
            misplaced(schema, findings);
        }
        schema.parts()
                .forEach((applicator, parts) -> parts.values().forEach(part -> {
                    if (Applicator.STRUCTURAL.contains(applicator)) {
                        checkReachable(part, applicator == Applicator.PROPERTIES, findings);
                    } else {
                        part.everyPart().filter(MarkPlacement::hides).forEach(marked -> misplaced(marked, findings));
                    }
                }));
    }

    private static void checkRequiredEverywhere(ToolContract tool, Findings findings) {
        tool.input().properties().forEach((name, argument) -> {
            if (tool.input().requires(name) && !tool.modes().stream().allMatch(argument::offeredIn)) {
                findings.add(
                        argument.at(),
                        Rule.MARK,
                        "\"%s\" is required, yet refused in a mode that offers %s.".formatted(name, tool.name()),
                        "Make it optional, or limit the tool's modes.");
            }
        });
    }

    private static boolean hides(Schema schema) {
        return schema.marked(Marks.SECRET) || schema.keywords().has(Marks.MODES);
    }

    private static void misplaced(Schema schema, Findings findings) {
        findings.add(
                schema.at(),
                Rule.MARK,
                "The server would not see x-secret or x-modes here.",
                "Mark a property that is reached through properties, items and additionalProperties alone.");
    }
}
