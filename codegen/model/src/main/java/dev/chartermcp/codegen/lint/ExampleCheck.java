package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.model.ToolExample;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Checks that each example of a bound tool can become an interaction of the catalogue's pact. */
final class ExampleCheck {
    private ExampleCheck() {}

    static void check(CatalogueContract catalogue, ToolContract tool, Findings findings) {
        List<ToolExample> examples = ToolExample.of(tool);
        if (!examples.isEmpty() && tool.examples().isEmpty()) {
            findings.add(
                    tool.source().get("examples").at(),
                    Rule.EXAMPLE,
                    "Every example expects an error.",
                    "Add one that succeeds.");
        }
        Optional<OperationContract> operation = catalogue.operationOf(tool);
        for (ToolExample example : examples) {
            if (!tool.isBound()) {
                refusePactKeys(example.source(), findings);
            } else if (operation.isPresent()) {
                new ExampleRequest(example, operation.get(), findings).check();
                checkFailure(catalogue, example, findings);
                checkOptional(example, findings);
            }
        }
    }

    private static void refusePactKeys(Source example, Findings findings) {
        ToolExample.PACT_KEYS.stream()
                .filter(example::has)
                .forEach(key -> findings.add(
                        example.get(key).at(),
                        Rule.EXAMPLE,
                        "\"%s\" has no effect, since only a bound tool's examples become interactions.".formatted(key),
                        "Remove it, and write the handler's interactions in pacts/."));
    }

    private static void checkFailure(CatalogueContract catalogue, ToolExample example, Findings findings) {
        ToolExample.Failure failure = example.failure();
        if (failure == null || failure.status() < 200 || failure.status() >= 400) {
            return;
        }
        if (failure.status() >= 300
                || catalogue.manifest().backend().errors().failures().isEmpty()) {
            findings.add(
                    example.source().get("error").at(),
                    Rule.EXAMPLE,
                    "HTTP %d is no error.".formatted(failure.status()),
                    "Give a status from 400 on. A 2xx is an error only by backend.errors.failures in catalogue.yaml.");
        }
    }

    private static void checkOptional(ToolExample example, Findings findings) {
        Binding binding = example.tool().binding();
        if (binding == null || !example.source().has("optional")) {
            return;
        }
        Optional<Schema> reply = example.tool()
                .enforcedOutput()
                .map(output ->
                        binding.wrap() == null ? output : output.properties().get(binding.wrap()));
        List<String> known = new ArrayList<>();
        addDispensable(binding.select(), reply, "", known);
        binding.copy()
                .values()
                .forEach(source -> known.add(source.replaceFirst("^/", "").replace('/', '.')));
        for (Source entry : example.source().get("optional").elements()) {
            String path = ToolExample.pathIn(entry);
            if (!known.contains(path)) {
                findings.add(
                        entry.at(),
                        Rule.EXAMPLE,
                        "\"%s\" is not a field that the tool selects and can do without.".formatted(path),
                        known.isEmpty() ? "Remove it." : Nearest.didYouMean(path, known));
            }
        }
    }

    private static void addDispensable(Selection selection, Optional<Schema> value, String prefix, List<String> paths) {
        Optional<Schema> items = value.flatMap(schema -> schema.one(Applicator.ITEMS));
        if (items.isPresent()) {
            addDispensable(selection, items, prefix, paths);
            return;
        }
        selection.fields().forEach((name, within) -> {
            if (value.filter(schema -> schema.requires(name)).isEmpty()) {
                paths.add(prefix + name);
            }
            addDispensable(within, value.map(schema -> schema.properties().get(name)), prefix + name + ".", paths);
        });
    }
}
