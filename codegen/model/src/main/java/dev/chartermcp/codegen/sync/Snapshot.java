package dev.chartermcp.codegen.sync;

import static dev.chartermcp.codegen.model.CatalogueContract.MANIFEST_FILE;
import static dev.chartermcp.codegen.model.CatalogueContract.OPENAPI_FILE;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.chartermcp.codegen.base.MergeBase;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.edit.FileEdit;
import dev.chartermcp.codegen.edit.Trees;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.codegen.source.SourceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import tools.jackson.databind.JsonNode;

/**
 * A catalogue's folder as it was when it was read. Files are named by their paths in it.
 *
 * @param bytes of every file that is not hidden, and of the merge base
 * @param sources of the files that a merge may change or that may refer to a shape
 */
record Snapshot(Path folder, SortedMap<String, byte[]> bytes, Map<String, Source> sources) {
    private static final Pattern MERGED =
            Pattern.compile("(tools|shapes)/[^/]+\\.json|catalogue\\.yaml|backend\\.openapi\\.yaml");
    private static final Pattern OTHER = Pattern.compile("(?!tools/|shapes/).+\\.(json|ya?ml)");

    /** Throws a {@link MisuseException} if it is no catalogue, or a file that is to be merged cannot be parsed. */
    static Snapshot of(Path folder) throws IOException {
        checkLayout(folder);
        Snapshot snapshot = new Snapshot(folder, bytesIn(folder), new HashMap<>());
        Findings findings = new Findings();
        snapshot.bytes.forEach((name, content) -> {
            boolean isMerged = MERGED.matcher(name).matches();
            if (isMerged || OTHER.matcher(name).matches()) {
                SourceFiles.parse(folder.resolve(name), content, isMerged ? findings : new Findings())
                        .ifPresent(source -> {
                            snapshot.sources.put(name, source);
                            if (isMerged && !source.value().isObject()) {
                                findings.add(
                                        source.at(),
                                        Rule.META_SCHEMA,
                                        "The file holds no object.",
                                        "Restore it, or delete it.");
                            }
                        });
            }
        });
        if (findings.all().isEmpty() && CatalogueLoader.manifestsIn(folder).isEmpty()) {
            CatalogueLoader.loadAll(folder, findings);
        }
        findings.refuseIfAny(folder + " cannot be synced until it is mended:\n");
        return snapshot;
    }

    Source source(String name) {
        return requireNonNull(sources.get(name));
    }

    Optional<MergeBase> base() {
        return Optional.ofNullable(bytes.get(MergeBase.FILE))
                .map(content -> MergeBase.parse(folder.resolve(MergeBase.FILE), content));
    }

    /** What it takes to give the files these {@code values}. One that has its value already is not touched. */
    Changes changesTo(Map<String, JsonNode> values) {
        Changes changes =
                new Changes(new TreeMap<>(), new TreeSet<>(Sets.difference(sources.keySet(), values.keySet())));
        values.forEach((name, value) -> {
            Source source = sources.get(name);
            if (source == null) {
                changes.written().put(name, FileEdit.create(name, value));
            } else if (!Trees.same(source.value(), value)) {
                changes.written()
                        .put(name, FileEdit.change(name, requireNonNull(bytes.get(name)), source.value(), value));
            }
        });
        return changes;
    }

    /** Writes the files into {@code scratch}, with {@code changes}. */
    void copyTo(Path scratch, Changes changes) throws IOException {
        FileUtils.deleteDirectory(scratch.toFile());
        Map<String, byte[]> all = new HashMap<>(bytes);
        all.putAll(changes.written());
        all.keySet().removeAll(changes.removed());
        for (Map.Entry<String, byte[]> file : all.entrySet()) {
            FileUtils.writeByteArrayToFile(scratch.resolve(file.getKey()).toFile(), file.getValue());
        }
    }

    /** Whether the folder, which is now at {@code place}, is still as it was read. */
    boolean isCurrent(Path place) throws IOException {
        SortedMap<String, byte[]> now = bytesIn(place);
        return now.keySet().equals(bytes.keySet())
                && now.keySet().stream().allMatch(name -> Arrays.equals(now.get(name), bytes.get(name)));
    }

    private static SortedMap<String, byte[]> bytesIn(Path folder) throws IOException {
        SortedMap<String, byte[]> bytes = new TreeMap<>();
        for (Path file : Stream.of(folder, folder.resolve(MergeBase.FILE))
                .flatMap(Folders::filesUnder)
                .toList()) {
            bytes.put(Folders.pathIn(folder, file), Files.readAllBytes(file));
        }
        return bytes;
    }

    private static void checkLayout(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new MisuseException("%s is not a folder. Name the catalogue's folder first, and then the description."
                    .formatted(folder));
        }
        for (String name : List.of(MANIFEST_FILE, OPENAPI_FILE)) {
            if (!Files.isRegularFile(folder.resolve(name))) {
                throw new MisuseException("There is no %s in %s.%s"
                        .formatted(
                                name,
                                folder,
                                CatalogueLoader.foldersIn(folder).stream()
                                        .filter(inner -> !inner.equals(folder))
                                        .findFirst()
                                        .map(inner -> " Name one catalogue's folder, such as " + inner + ".")
                                        .orElse("")));
            }
        }
        // A write through a link could not be undone with the rest.
        Stream.concat(Stream.of("tools", "shapes", MergeBase.FILE).map(folder::resolve), Folders.filesUnder(folder))
                .filter(path -> Files.isSymbolicLink(path) && (Files.isDirectory(path) || !staysIn(folder, path)))
                .findFirst()
                .ifPresent(link -> {
                    throw new MisuseException(
                            "%s is a link, which sync does not follow. Put what it leads to in its place."
                                    .formatted(link));
                });
    }

    private static boolean staysIn(Path folder, Path link) {
        try {
            return link.toRealPath().startsWith(folder.toRealPath());
        } catch (IOException dangling) {
            return false;
        }
    }
}
