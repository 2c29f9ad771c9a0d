package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Unions;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Marks;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Checks for what would make a client, or its model's API, refuse the whole list of tools. */
public final class Portability {
    public static final int MAX_DESCRIPTION = 1024;
    public static final int MAX_INSTRUCTIONS = 2048;

    /** What the Anthropic API allows. */
    public static final Pattern ARGUMENT_NAME = Pattern.compile("[A-Za-z0-9_.-]{1,64}");

    private Portability() {}

    static void check(ToolContract tool, Findings findings) {
        checkLength(tool.source().get("description"), MAX_DESCRIPTION, findings);
        checkRoot(tool.source().get("inputSchema"), tool.input(), findings);
        Optional.ofNullable(tool.output())
                .ifPresent(output -> checkRoot(tool.source().get("outputSchema"), output, findings));
        tool.input().properties().forEach((name, argument) -> {
            if (!ARGUMENT_NAME.matcher(name).matches()) {
                report(
                        argument,
                        "Some clients refuse the name \"%s\".".formatted(name),
                        "Keep to 64 letters, digits and _ . -",
                        findings);
            }
        });
        tool.input().structure().forEach(part -> checkArgument(part, findings));
    }

    static void checkLength(Source text, int limit, Findings findings) {
        if (text.text().length() > limit) {
            findings.add(
                    text.at(),
                    Rule.PORTABLE_LENGTH,
                    "This has %d characters, and some clients allow %d."
                            .formatted(text.text().length(), limit),
                    "Shorten it.");
        }
    }

    static void checkRoot(Source written, Schema schema, Findings findings) {
        boolean plain = schema.names("type").equals(List.of("object"))
                && Applicator.COMBINATORS.stream().noneMatch(schema::has);
        if (!plain && !schema.isUnresolved()) {
            findings.add(
                    written.at(),
                    Rule.PORTABLE_ROOT,
                    "The root must be \"type\": \"object\", with no oneOf, anyOf or allOf left in it.",
                    "Put a list inside an object, and check either-or rules in a handler.");
        }
    }

    private static void checkArgument(Schema schema, Findings findings) {
        if (schema.marked(Marks.ANY_JSON)) {
            return;
        }
        List<Schema> alternatives = Unions.alternativesOf(schema);
        if (!schema.keywords().has("type") && !alternatives.isEmpty()) {
            alternatives.stream()
                    .filter(alternative -> !Unions.isNull(alternative))
                    .forEach(alternative -> checkArgument(alternative, findings));
        } else if (schema.types().size() != 1) {
            report(
                    schema,
                    "This needs exactly one type, apart from null.",
                    "Choose one, list the alternatives in anyOf, or mark it \"x-any-json\": true.",
                    findings);
        } else if (schema.is("array") && !schema.has(Applicator.ITEMS)) {
            report(
                    schema,
                    "This array does not say what it holds.",
                    "Add items; {\"x-any-json\": true} allows anything.",
                    findings);
        } else if (!schema.is("object") && schema.has(Applicator.PROPERTIES)) {
            report(
                    schema,
                    "This has properties but is not an object.",
                    "Correct the type, or move them under items.",
                    findings);
        }
        schema.structure().forEach(part -> checkArgument(part, findings));
    }

    private static void report(Schema schema, String message, String hint, Findings findings) {
        findings.add(schema.at(), Rule.PORTABLE_SCHEMA, message, hint);
    }
}
