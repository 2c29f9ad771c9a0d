package dev.chartermcp.serve;

import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.description.Description;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Progress;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code serve} was given. */
interface ContractSource {
    /** Reads it as it is now. It blocks, and throws a {@link MisuseException} if there is nothing to be made of it. */
    Reading read() throws IOException;

    /** The files whose change calls for another reading. */
    Stream<Path> files();

    static ContractSource of(String source, @Nullable String name, Choice choice, Progress progress) {
        if (Description.isUrl(source) || !new File(source).isDirectory()) {
            return new DescriptionSource(source, name, choice, progress);
        }
        if (name != null) {
            throw new MisuseException("--name is for a description. A catalogue's name is in its catalogue.yaml.");
        }
        return new FolderSource(Path.of(source), choice);
    }
}
