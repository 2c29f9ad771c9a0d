package dev.chartermcp.codegen.diff.rules;

import dev.chartermcp.codegen.diff.ChangeRule;
import dev.chartermcp.codegen.diff.Flow;
import dev.chartermcp.codegen.diff.Pair;
import dev.chartermcp.codegen.diff.Verdicts;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.spi.contract.Features;
import java.util.List;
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

    private static List<String> arguments(Features.Prompt prompt, Predicate<Features.Argument> kind) {
        return prompt.arguments().stream()
                .filter(kind)
                .map(Features.Argument::name)
                .toList();
    }
}
