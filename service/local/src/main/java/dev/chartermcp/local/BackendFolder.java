package dev.chartermcp.local;

import dev.chartermcp.common.Environment;
import java.nio.file.Path;

/** Where one backend keeps its files: {@code DATA_DIR/<catalogue>}. */
public record BackendFolder(Path path) {
    public static BackendFolder of(String catalogue, Environment environment) {
        return new BackendFolder(environment.dataDir().resolve(catalogue));
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }
}
