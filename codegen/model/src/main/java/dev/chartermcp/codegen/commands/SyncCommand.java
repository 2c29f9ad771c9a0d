package dev.chartermcp.codegen.commands;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.sync.Resolutions;
import dev.chartermcp.codegen.sync.Sync;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sync",
        description =
                "Merges a new version of an API's description into its catalogue, and keeps your edits. It exits with 1, and writes nothing, if there is a conflict.",
        footer = "%nA PLACE is a conflict's file:line:column, or a file or folder for all the conflicts in it.")
public final class SyncCommand extends AuthoringCommand {
    @Parameters(index = "0", paramLabel = "CATALOGUE_FOLDER", description = "The folder that has catalogue.yaml.")
    Path folder;

    @Parameters(index = "1", paramLabel = "DESCRIPTION", description = "The API's description, as for import.")
    String description;

    @Option(names = "--check", description = "Writes nothing, and exits with 1 if a sync would change anything.")
    boolean check;

    @Option(
            names = "--adopt",
            description =
                    "For a catalogue with no merge base: takes DESCRIPTION for the version that it was made from.")
    boolean adopt;

    @Option(names = "--keep", paramLabel = "PLACE", description = "Resolves a conflict by keeping what the folder has.")
    List<String> keep = new ArrayList<>();

    @Option(names = "--take", paramLabel = "PLACE", description = "Resolves a conflict by following the description.")
    List<String> take = new ArrayList<>();

    @Option(
            names = "--despite-lint",
            description = "Writes a merge that has new findings, to be mended afterwards. It still exits with 1.")
    boolean despiteLint;

    @Option(
            names = "--restore",
            paramLabel = "P",
            description = "Brings back the deleted tools that match this pattern.")
    List<String> restore = new ArrayList<>();

    @Override
    protected int run() throws IOException {
        if (adopt && (check || !restore.isEmpty())) {
            throw new MisuseException("--adopt only writes the merge base. Use --check or --restore in the next sync.");
        }
        Sync.Mode mode = adopt ? Sync.Mode.ADOPT : check ? Sync.Mode.CHECK : Sync.Mode.MERGE;
        return new Sync(folder, description, mode, new Resolutions(keep, take, despiteLint), restore)
                        .run(out(), Progress.to(err()))
                ? CLEAN
                : FINDINGS;
    }
}
