package dev.chartermcp.embedded;

import dev.chartermcp.common.Variables;
import java.nio.file.Path;

/** Where one backend keeps its files: {@code DATA_DIR/<catalogue>}. */
public record BackendFolder(Path path) {
    public static BackendFolder of(String catalogue, Variables variables) {
        return new BackendFolder(variables.dataDir().resolve(catalogue));
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }
}
