package dev.chartermcp.codegen.source;

import dev.chartermcp.codegen.diagnostics.Findings;
import java.nio.file.Path;
import java.util.Optional;

/** The files among which references may lead. No other is ever read. */
public interface FileSet {
    /**
     * The file that the reference {@code ref} names, or its own if it names none.
     *
     * @return empty if that is outside the set or missing, which is then among the findings
     */
    Optional<Path> locate(Source ref, Findings findings);

    /** Empty if the file is not fit to be read, which is then among the findings. */
    Optional<Source> read(Path file, Findings findings);
}
