package dev.chartermcp.pact;

import dev.chartermcp.codegen.archive.Archive;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.FileSystemUtils;

/** The contracts and hand-written interactions that the kit holds, as folders, so that they are read as anyone's are. */
final class BuiltInFiles implements Closeable {
    private static final String CONTRACTS = Archive.ROOT + Archive.SOURCES;
    private static final String PACTS = "pacts/";

    private final PathMatchingResourcePatternResolver classPath = new PathMatchingResourcePatternResolver();
    private final Path scratch = Files.createTempDirectory("charter-pact");

    BuiltInFiles() throws IOException {}

    /** The catalogues that have a pact. */
    List<String> names() throws IOException {
        List<String> names = new ArrayList<>();
        for (Resource preamble : classPath.getResources("classpath*:" + PACTS + "*/pact.yaml")) {
            names.add(StringUtils.substringBefore(after(PACTS, preamble), '/'));
        }
        return names.stream().sorted().toList();
    }

    Path contractsOf(String catalogue) throws IOException {
        return copy(CONTRACTS + catalogue + "/");
    }

    Path pactsOf(String catalogue) throws IOException {
        return copy(PACTS + catalogue + "/");
    }

    @Override
    public void close() throws IOException {
        FileSystemUtils.deleteRecursively(scratch);
    }

    private Path copy(String folder) throws IOException {
        for (Resource file : classPath.getResources("classpath*:" + folder + "**/*.*")) {
            Path copy = scratch.resolve(folder + after(folder, file));
            Files.createDirectories(copy.resolveSibling(""));
            try (InputStream content = file.getInputStream()) {
                Files.copy(content, copy);
            }
        }
        return scratch.resolve(folder);
    }

    private static String after(String folder, Resource file) throws IOException {
        return StringUtils.substringAfterLast(file.getURL().toString(), "/" + folder);
    }
}
