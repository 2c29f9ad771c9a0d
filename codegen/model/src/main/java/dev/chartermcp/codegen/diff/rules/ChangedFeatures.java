package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.change.CallableName;
import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Flow;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.spi.contract.Features;
import dev.chartermcp.spi.contract.View;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/** Resources and prompts, which clients address by URI and by name. */
public final class ChangedFeatures implements ChangeRule<CatalogueContract> {
    @Override
    public void judge(Pair<CatalogueContract> catalogues, Verdicts verdicts) {
        Pair<Features> pair = catalogues.map(catalogue -> catalogue.features().resolved());
        ChangedMembers.judge(
                "resource",
                pair.map(features -> features.resources().stream()
                        .map(Features.Resource::uri)
                        .toList()),
                verdicts);
        ChangedMembers.judge(
                "prompt",
                pair.map(features ->
                        features.prompts().stream().map(Features.Prompt::name).toList()),
                verdicts);
        ChangedMembers.judge(
                "task",
                pair.map(features ->
                        features.tasks().stream().map(Features.Task::name).toList()),
                verdicts);
        ChangedViews.judge(pair.map(features -> Pair.byName(features.views(), View::name)), verdicts);
        Map<String, CallableName> tools = CallableName.in(catalogues.after());
        pair.kept(features -> Pair.byName(features.resources(), Features.Resource::uri))
                .forEach((uri, resource) -> judgeTool(
                        "reads", resource.map(Features.Resource::tool), tools, verdicts.about("resource", uri)));
        pair.kept(features -> Pair.byName(features.tasks(), Features.Task::name))
                .forEach((name, task) -> {
                    Verdicts here = verdicts.about("task", name);
                    judgeTool("starts", task.map(Features.Task::start), tools, here);
                    judgeTool("polls", task.map(Features.Task::poll), tools, here);
                    if (task.before().cancel() != null) {
                        judgeTool(
                                "cancels",
                                task.map(each -> Objects.requireNonNullElse(each.cancel(), "no tool")),
                                tools,
                                here);
                    }
                });
        for (Pair<Features.Prompt> prompt : pair.kept(
                        features -> Pair.byName(features.prompts(), Features.Prompt::name))
                .values()) {
            Verdicts here = verdicts.about("prompt", prompt.after().name()).in(Flow.INPUT);
            prompt.removed(each -> arguments(each, argument -> true))
                    .forEach(name -> here.at(name).breaking("It was removed."));
            prompt.added(each -> arguments(each, argument -> true))
                    .forEach(name -> here.at(name).safe("It was added."));
            prompt.added(each -> arguments(each, argument -> argument.fallback() == null))
                    .forEach(name -> here.at(name).breaking("It is now required."));
        }
    }

    /** A tool that was renamed, with an alias, is the same tool. */
    private static void judgeTool(String role, Pair<String> tool, Map<String, CallableName> now, Verdicts verdicts) {
        CallableName old = now.get(tool.before());
        if (tool.differs() && (old == null || !old.tool().name().equals(tool.after()))) {
            verdicts.breaking("It now %s with %s, in place of %s.".formatted(role, tool.after(), tool.before()));
        }
    }

    private static List<String> arguments(Features.Prompt prompt, Predicate<Features.Argument> kind) {
        return prompt.arguments().stream()
                .filter(kind)
                .map(Features.Argument::name)
                .toList();
    }
}
