package dev.chartermcp.codegen;

import dev.chartermcp.codegen.lint.Lint;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.output.BuildDirectory;
import dev.chartermcp.codegen.output.Target;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a module's {@code generate-sources} phase runs, inside Maven's own JVM. */
public final class MavenStep {
    private MavenStep() {}

    /** Takes {@link Target}s with commas between, the contracts folder, the build directory and, for the archive, a version. */
    public static void main(String[] arguments) throws IOException, URISyntaxException {
        List<Target> targets = Stream.of(arguments[0].toUpperCase(Locale.ROOT).split(",", -1))
                .map(Target::valueOf)
                .toList();
        Path contracts = Path.of(arguments[1]);
        BuildDirectory output = new BuildDirectory(Path.of(arguments[2]));

        List<Path> inputs = new ArrayList<>(CatalogueLoader.foldersIn(contracts));
        for (Class<?> partOfGenerator : List.of(MavenStep.class, Catalogue.class, Json.class)) {
            inputs.add(Path.of(partOfGenerator
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI()));
        }
        String version = arguments.length > 3 ? arguments[3] : "";
        String digest = version + BuildDirectory.digest(inputs);
        if (!output.isMadeFrom(digest)) {
            Lint lint = Lint.of(contracts);
            if (!lint.isClean()) {
                throw new BrokenContractsException("The contracts do not pass lint.\n" + lint.report());
            }
            SortedMap<String, byte[]> files = new TreeMap<>();
            for (Target target : targets) {
                files.putAll(target.files(lint.catalogues(), version));
            }
            output.replace(digest, files);
        }
    }

    /** Fails the build with the findings alone: where in the generator they were noticed is of no use to an author. */
    static final class BrokenContractsException extends RuntimeException {
        private static final long serialVersionUID = 1;

        BrokenContractsException(String report) {
            super(report, null, false, false);
        }
    }
}
