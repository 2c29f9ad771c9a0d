package dev.chartermcp.codegen.reference;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.text.Markdown;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Features;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Requirement;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The page that lists a catalogue's tools, and the resources, prompts and views built on them. */
final class ToolReference {
    private ToolReference() {}

    static String of(CatalogueContract catalogue) {
        StringBuilder page = new StringBuilder("# %s tools\n\nServed at `/mcp/%s`.\n\n"
                .formatted(Markdown.text(catalogue.manifest().title()), catalogue.name()));
        Map<String, List<ToolContract>> byToolset =
                catalogue.tools().stream().collect(Collectors.groupingBy(ToolContract::toolset));
        List<Catalogue.Toolset> toolsets = catalogue.manifest().toolsets().stream()
                .filter(toolset -> byToolset.containsKey(toolset.name()))
                .toList();
        Function<Catalogue.Toolset, List<ToolContract>> toolsOf =
                toolset -> requireNonNull(byToolset.get(toolset.name()));
        page.append(Markdown.table(
                List.of("Toolset", "For", "Tools"),
                toolsets.stream()
                        .map(toolset -> List.of(
                                Markdown.code(toolset.name()) + (toolset.optIn() ? " (off by default)" : ""),
                                Markdown.text(toolset.description()),
                                toolsOf.apply(toolset).stream()
                                        .map(tool -> "[%s](#%s)".formatted(Markdown.code(tool.name()), tool.name()))
                                        .collect(joining(", "))))));
        for (Catalogue.Toolset toolset : toolsets) {
            page.append("\n## ")
                    .append(Markdown.text(StringUtils.capitalize(toolset.name())))
                    .append('\n');
            toolsOf.apply(toolset).forEach(tool -> page.append(section(catalogue, tool)));
        }
        return page + features(catalogue.features().resolved());
    }

    private static String section(CatalogueContract catalogue, ToolContract tool) {
        String fields = tool.enforcedOutput()
                .map(output -> output.without(field -> field.marked(Marks.SECRET)).properties().keySet().stream()
                        .map(Markdown::code)
                        .collect(joining(", ")))
                .map(names -> names.isEmpty() ? "an object" : names)
                .orElse("content blocks");
        return "\n### %s\n\n%s\n\n%s\n%s\nReturns %s.\n"
                        .formatted(
                                Markdown.code(tool.name()),
                                Markdown.text(tool.description()),
                                facts(catalogue, tool),
                                SchemaTable.of("Argument", tool.enforcedInput()),
                                fields)
                + tool.examples().stream()
                        .map(example -> "\n" + Markdown.text(example.description()) + ":\n\n"
                                + Markdown.block("json", example.arguments().toString()))
                        .collect(joining());
    }

    private static String facts(CatalogueContract catalogue, ToolContract tool) {
        StringJoiner facts = new StringJoiner(" ");
        facts.add(tool.readOnly() ? "Read-only." : tool.destructive() ? "May delete or overwrite." : "Only adds.");
        facts.add("Scope: `" + tool.scope().wireName() + "`.");
        List<Requirement> requires = catalogue.requirementsOf(tool);
        if (!requires.isEmpty()) {
            facts.add("Requires " + Markdown.text(Requirement.describe(requires)) + ".");
        }
        if (tool.source().has("modes")) {
            facts.add("Only in " + String.join(" or ", tool.modes()) + " mode.");
        }
        tool.aliases().forEach(alias -> facts.add("Also answers to " + Markdown.code(alias.name()) + "."));
        catalogue
                .operationOf(tool)
                .ifPresent(operation ->
                        facts.add("Calls " + Markdown.code(operation.method() + " " + operation.path()) + "."));
        return facts.toString();
    }

    private static String features(Features features) {
        String resources = Markdown.table(
                List.of("URI", "Holds", "From"),
                features.resources().stream()
                        .map(resource -> List.of(
                                Markdown.code(resource.uri()),
                                Markdown.text(resource.description()),
                                Markdown.code(resource.tool()))));
        String prompts = Markdown.table(
                List.of("Prompt", "For", "Arguments"),
                features.prompts().stream()
                        .map(prompt -> List.of(
                                Markdown.code(prompt.name()),
                                Markdown.text(prompt.description()),
                                prompt.arguments().stream()
                                        .map(argument -> Markdown.code(argument.name()))
                                        .collect(joining(", ")))));
        String views = Markdown.table(
                List.of("View", "Shows", "For"),
                features.views().stream()
                        .map(view -> List.of(
                                Markdown.code(view.uri()),
                                Markdown.text(view.description()),
                                view.tools().stream().map(Markdown::code).collect(joining(", ")))));
        return (features.resources().isEmpty() ? "" : "\n## Resources\n\n" + resources)
                + (features.prompts().isEmpty() ? "" : "\n## Prompts\n\n" + prompts)
                + (features.views().isEmpty() ? "" : "\n## Views\n\n" + views);
    }
}
