package dev.chartermcp.codegen.model;

import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.spi.contract.Features;
import dev.chartermcp.spi.contract.View;
import java.util.List;

/**
 * What a catalogue builds on its tools: the files in resources/, prompts/, completions/, tasks/ and views/ that fit
 * their meta-schemas.
 */
public record FeatureFiles(
        List<File<Features.Resource>> resources,
        List<File<Features.Prompt>> prompts,
        List<File<Features.Completion>> completions,
        List<File<Features.Task>> tasks,
        List<File<View>> views) {

    /** A file, and what it declares once its defaults are filled in. */
    public record File<T>(Source source, T declared) {}

    public Features resolved() {
        return new Features(
                declared(resources), declared(prompts), declared(completions), declared(tasks), declared(views));
    }

    private static <T> List<T> declared(List<File<T>> files) {
        return files.stream().map(File::declared).toList();
    }
}
