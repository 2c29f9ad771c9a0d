package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.source.Source;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds a {@code requires} that is well formed, and yet not what its author meant. */
final class RequirementCheck {
    private RequirementCheck() {}

    static void check(CatalogueContract catalogue, Findings findings) {
        Stream.concat(
                        catalogue.source().get("toolsets").elements().stream(),
                        catalogue.tools().stream().map(ToolContract::source))
                .forEach(owner ->
                        owner.get("requires").fields().forEach((claim, values) -> check(claim, values, findings)));
    }

    private static void check(String claim, Source values, Findings findings) {
        if (claim.isEmpty()
                || StringUtils.containsWhitespace(claim)
                || claim.startsWith("$.")
                || claim.startsWith("/")) {
            findings.add(
                    values.at(),
                    Rule.REQUIREMENT,
                    "\"%s\" is not the name of a claim.".formatted(claim),
                    "Write it as the token has it, with dots for a nested one: realm_access.roles.");
        }
        if (claim.equals("claim") || claim.equals("anyOf")) {
            findings.add(
                    values.at(),
                    Rule.REQUIREMENT,
                    "This would require a claim that is called \"%s\".".formatted(claim),
                    "Give the claim's name as the key, and its values after it: {\"roles\": [\"admin\"]}.");
        }
        // A directory's name for a group has commas of its own, between its equals signs.
        if (values.text().contains(",") && !values.text().contains("=")) {
            findings.add(
                    values.at(),
                    Rule.REQUIREMENT,
                    "\"%s\" could be one value or several.".formatted(values.text()),
                    "Write a list. Each of its items is one value, commas included.");
        }
        Stream.concat(Stream.of(values), values.elements().stream())
                .filter(value -> !value.text().equals(value.text().strip()))
                .forEach(value -> findings.add(
                        value.at(),
                        Rule.REQUIREMENT,
                        "This value starts or ends with a space.",
                        "Remove it, since values are compared exactly."));
    }
}
