package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.load.ApiVariant;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.List;

/** Checks {@code apis} in catalogue.yaml. */
record ApiCheck(CatalogueContract catalogue, Findings findings) {

    void check() {
        Unique names = new Unique(Rule.DUPLICATE_NAME, "API", findings);
        String setting = Catalogue.settingPrefix(catalogue.name()) + "API";
        for (ApiVariant api : ApiVariant.of(catalogue)) {
            names.claim(api.written().get("name"));
            checkNames(api.written());
            api.load(findings).ifPresent(variant -> new BackendCheck(variant, findings).check());
        }
        Source first = catalogue.source().find("apis[0]");
        if (first.fields().size() > 1) {
            findings.add(
                    first.at(),
                    Rule.META_SCHEMA,
                    "The first API is the catalogue as it is written, so it has only a name.",
                    "Move the rest to another entry.");
        }
        if (catalogue.source().has("apis") && catalogue.settings().contains(setting)) {
            findings.add(
                    catalogue.source().get("apis").at(),
                    Rule.RESERVED_NAME,
                    "%s chooses among these, and is also a setting under backend.".formatted(setting),
                    "Name another variable there.");
        }
    }

    private void checkNames(Source api) {
        List<String> tools = catalogue.tools().stream().map(ToolContract::name).toList();
        api.get("operations")
                .elements()
                .forEach(
                        id -> findings.requireKnown(id.at(), "backend operation", id.text(), catalogue.operationIds()));
        api.get("withoutTools")
                .elements()
                .forEach(name -> findings.requireKnown(name.at(), "tool", name.text(), tools));
        api.get("withoutArguments").fields().forEach((name, paths) -> {
            findings.requireKnown(paths.at(), "tool", name, tools);
            catalogue.tool(name).ifPresent(tool -> paths.elements().forEach(path -> checkArgument(path, tool.input())));
        });
        Source from = api.find("pathPrefix.from");
        if (from.exists()
                && catalogue.operations().stream()
                        .noneMatch(operation -> operation.path().startsWith(from.text()))) {
            findings.add(
                    from.at(),
                    Rule.UNKNOWN_NAME,
                    "No path starts with this.",
                    "Write it as backend.openapi.yaml does.");
        }
    }

    private void checkArgument(Source path, Schema input) {
        Schema here = input;
        boolean required = false;
        for (String name : path.text().split("\\.", -1)) {
            while (here.has(Applicator.ITEMS)) {
                here = here.oneOrAny(Applicator.ITEMS);
            }
            Schema next = here.properties().get(name);
            if (next == null) {
                findings.requireKnown(
                        path.at(), "argument", name, here.properties().keySet());
                return;
            }
            required = here.requires(name);
            here = next;
        }
        if (required) {
            findings.add(
                    path.at(),
                    Rule.MARK,
                    "\"%s\" is required, so no call could do without it.".formatted(path.text()),
                    "Make it optional, or put the tool under withoutTools.");
        }
    }
}
