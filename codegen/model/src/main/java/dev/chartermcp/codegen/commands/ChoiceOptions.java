package dev.chartermcp.codegen.commands;

import dev.chartermcp.codegen.choice.Choice;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options by which a command is given a {@link Choice}. */
public final class ChoiceOptions {
    @Option(
            names = "--include",
            paramLabel = "P",
            description =
                    "Only the operations that match: a glob on the tool's name or operationId, tag:NAME, or \"METHOD /path/glob\". It may be repeated.")
    private List<String> include = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "P", description = "Not the operations that match. It may be repeated.")
    private List<String> exclude = new ArrayList<>();

    public Choice choice() {
        return new Choice(
                include.stream().distinct().toList(),
                exclude.stream().distinct().toList());
    }
}
