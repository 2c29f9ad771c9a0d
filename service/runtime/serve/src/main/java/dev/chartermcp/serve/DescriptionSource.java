package dev.chartermcp.serve;

import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.description.Description;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.codegen.scaffold.CatalogueImport;
import dev.chartermcp.codegen.scaffold.Import;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** An API description, which is imported into scratch space for each reading. */
final class DescriptionSource implements ContractSource {
    private static final int MAX_NAME_LENGTH = 40;

    private final String location;

    private final Choice choice;
    private final Progress progress;
    private final Set<Path> files = new ConcurrentSkipListSet<>();
    private @Nullable String name;

    DescriptionSource(String location, @Nullable String name, Choice choice, Progress progress) {
        this.choice = choice;
        this.location = location;
        this.name = name;
        this.progress = progress;
        // Under the name that it was given too, since a link may come to point elsewhere.
        if (!Description.isUrl(location) && new File(location).exists()) {
            files.add(Path.of(location));
        }
    }

    @Override
    public Reading read() throws IOException {
        Description description = Description.read(location);
        if (name == null) {
            // Not the name of what a link or a redirect leads to, which may change.
            name = nameFor(FilenameUtils.getBaseName(
                    Description.isUrl(location) ? location.replaceFirst("[?#].*", "") : location));
        }
        CatalogueImport.checkName(name);
        Path scratch = Files.createTempDirectory("charter-serve");
        try {
            Import draft = Import.draft(description, choice, scratch.resolve(name), progress);
            if (draft.result().catalogues().isEmpty()) {
                throw new MisuseException(draft.skipped().entrySet().stream()
                        .map(skip -> Diagnostic.oneLine("skipped " + skip.getKey() + ": " + skip.getValue()) + "\n")
                        .collect(Collectors.joining("", "", "No operation can be made a tool.")));
            }
            return Reading.of(draft.result(), draft.skipped(), draft.notes(), DescribedServer.of(description));
        } finally {
            files.addAll(description.files());
            FileSystemUtils.deleteRecursively(scratch);
        }
    }

    @Override
    public Stream<Path> files() {
        return files.stream();
    }

    /** A file's stem, as far as a name can have it. */
    private static String nameFor(String stem) {
        String words = StringUtils.stripAccents(stem).toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String name = StringUtils.strip(StringUtils.left(words.replaceFirst("^[^a-z]+", ""), MAX_NAME_LENGTH), "-");
        return name.isEmpty() ? "api" : name;
    }
}
