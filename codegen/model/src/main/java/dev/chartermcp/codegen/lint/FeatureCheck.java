package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.FeatureFiles;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Features;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks that resources, prompts, completions, tasks and views fit the tools that they are built on. */
record FeatureCheck(CatalogueContract catalogue, Findings findings) {
    /** What each kind of content block must have. */
    private static final Map<String, List<String>> BLOCK_FIELDS = Map.of(
            "text",
            List.of("text"),
            "image",
            List.of("data", "mimeType"),
            "audio",
            List.of("data", "mimeType"),
            "resource",
            List.of("resource"));

    static void check(CatalogueContract catalogue, Findings findings) {
        FeatureCheck rules = new FeatureCheck(catalogue, findings);
        FeatureFiles features = catalogue.features();
        Set<String> uris = new HashSet<>();
        features.resources().forEach(file -> rules.resource(file.source(), file.declared(), uris));
        features.prompts().forEach(file -> rules.prompt(file.source(), file.declared()));
        features.completions().forEach(file -> rules.completion(file.source()));
        features.tasks().forEach(file -> rules.task(file.source(), file.declared()));
        Map<String, String> viewByTool = new HashMap<>();
        features.views().forEach(file -> rules.view(file.source(), viewByTool));
    }

    private void resource(Source file, Features.Resource resource, Set<String> uris) {
        Source uri = file.get("uri");
        if (!uris.add(resource.uri().replaceAll("\\{\\w+}", "{}"))) {
            findings.add(
                    uri.at(),
                    Rule.DUPLICATE_NAME,
                    "Another resource has the URI " + resource.uri() + ".",
                    "Give each its own.");
        }
        reader(file.get("tool")).ifPresent(tool -> takes(tool, resource.variables(), uri));
    }

    private void prompt(Source file, Features.Prompt prompt) {
        file.get("tools").elements().forEach(this::tool);
        List<String> arguments =
                prompt.arguments().stream().map(Features.Argument::name).toList();
        if (Set.copyOf(arguments).size() < arguments.size()) {
            findings.add(
                    file.get("arguments").at(),
                    Rule.DUPLICATE_NAME,
                    "Two arguments have the same name.",
                    "Give each its own.");
        }
        for (Source message : file.get("messages").elements()) {
            Source block = message.get("content");
            Features.PLACEHOLDER
                    .matcher(block.value().toString())
                    .results()
                    .forEach(placeholder ->
                            findings.requireKnown(block.at(), "argument", placeholder.group(1), arguments));
            String type = block.get("type").text();
            BLOCK_FIELDS.getOrDefault(type, List.of()).stream()
                    .filter(field -> !block.has(field))
                    .forEach(field ->
                            report(block, "A block of type %s needs \"%s\".".formatted(type, field), "Add it."));
        }
    }

    private void completion(Source file) {
        reader(file.get("tool"))
                .flatMap(tool -> {
                    takes(tool, List.of(), file.get("tool"));
                    return gives(tool, file.get("items").text(), file.get("items"));
                })
                .map(array -> array.one(Applicator.ITEMS)
                        .map(Schema::properties)
                        .orElse(Map.of())
                        .keySet())
                .ifPresent(known -> Stream.of(file.get("value"), file.get("label"))
                        .forEach(name -> findings.requireKnown(name.at(), "item property", name.text(), known)));
    }

    private void task(Source file, Features.Task task) {
        Source id = file.get("id");
        Optional<ToolContract> called = tool(file.get("name"));
        called.ifPresent(tool -> file.get("when")
                .fields()
                .forEach((name, value) -> findings.requireKnown(
                        value.at(), "argument", name, tool.input().properties().keySet())));
        (file.has("start") ? tool(file.get("start")) : called).ifPresent(start -> {
            gives(start, task.id(), id);
            called.ifPresent(tool -> takes(start, tool.input().properties().keySet(), file.get("start")));
        });
        reader(file.get("poll")).ifPresent(poll -> {
            takes(poll, List.of(task.id()), id);
            gives(poll, "status", file.get("poll"));
            called.ifPresent(tool -> endsAs(tool, poll, task, file.get("poll")));
        });
        if (file.has("cancel")) {
            tool(file.get("cancel")).ifPresent(cancel -> takes(cancel, List.of(task.id()), id));
        }
    }

    private void view(Source file, Map<String, String> viewByTool) {
        for (Source name : file.get("tools").elements()) {
            String other = viewByTool.putIfAbsent(name.text(), file.get("name").text());
            if (tool(name).isPresent() && other != null) {
                findings.add(
                        name.at(),
                        Rule.VIEW,
                        "%s already has the view %s.".formatted(name.text(), other),
                        "Name it in only one.");
            }
        }
    }

    /** A client checks a task's result against the schema of the tool that it called. The server adds its constants and defaults. */
    private void endsAs(ToolContract called, ToolContract poll, Features.Task task, Source at) {
        called.enforcedOutput().stream()
                .flatMap(output -> output.names("required").stream()
                        .filter(name -> !output.properties()
                                .getOrDefault(name, output)
                                .keywords()
                                .has("default")))
                .filter(name -> !name.equals(task.id())
                        && !called.source().find("backend.constants").has(name))
                .forEach(name -> gives(poll, name, at));
    }

    private Optional<ToolContract> tool(Source name) {
        findings.requireKnown(
                name.at(),
                "tool",
                name.text(),
                catalogue.tools().stream().map(ToolContract::name).toList());
        return catalogue.tool(name.text());
    }

    /** A client reads, completes and polls without asking its user, and outside the limit for AI tools. */
    private Optional<ToolContract> reader(Source name) {
        Optional<ToolContract> tool = tool(name);
        if (tool.isPresent() && (!tool.get().readOnly() || tool.get().ai())) {
            report(name, name.text() + " is not a plain read.", "Name a read-only tool that is not marked \"ai\".");
        }
        return tool;
    }

    private void takes(ToolContract tool, Collection<String> arguments, Source at) {
        arguments.forEach(name -> findings.requireKnown(
                at.at(),
                "argument of " + tool.name(),
                name,
                tool.input().properties().keySet()));
        tool.input().names("required").stream()
                .filter(name -> !arguments.contains(name))
                .forEach(name -> report(
                        at,
                        "%s requires \"%s\", which nothing here supplies.".formatted(tool.name(), name),
                        "Supply it, or name another tool."));
    }

    private Optional<Schema> gives(ToolContract tool, String property, Source at) {
        Map<String, Schema> properties =
                tool.enforcedOutput().map(Schema::properties).orElse(Map.of());
        findings.requireKnown(at.at(), "result property of " + tool.name(), property, properties.keySet());
        return Optional.ofNullable(properties.get(property));
    }

    private void report(Source at, String message, String hint) {
        findings.add(at.at(), Rule.FEATURE, message, hint);
    }
}
