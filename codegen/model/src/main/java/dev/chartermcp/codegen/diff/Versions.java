package dev.chartermcp.codegen.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.codegen.archive.Archive;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.load.CatalogueLoader;
import dev.chartermcp.codegen.model.CatalogueContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;

/** Finds the folder that holds a version of the contracts, unpacking it if need be. Nothing is fetched. */
public final class Versions implements AutoCloseable {
    /** Names the commit that last changed {@link #RELEASE_FILE}. Unlike a tag, a file is in every clone and survives a rebase. */
    public static final String RELEASED = "released";

    private static final String RELEASE_FILE = "RELEASE";
    private static final long MAX_UNPACKED_BYTES = 256L << 20;

    private final Path scratch = Files.createTempDirectory("charter-diff");
    private final Path workingCopy;

    /** A revision is looked up in the repository of {@code workingCopy}, and at that folder's path. */
    public Versions(Path workingCopy) throws IOException {
        this.workingCopy = workingCopy;
    }

    /**
     * The catalogues of a folder, a published archive, a git revision or {@value #RELEASED}. They need only have a
     * meaning: an old version is not held to lint rules that came after it.
     */
    public List<CatalogueContract> load(String version) throws IOException {
        Findings findings = new Findings();
        List<CatalogueContract> catalogues = CatalogueLoader.loadAll(folderOf(version), findings);
        findings.refuseIfAny(version + " cannot be compared until it is mended:\n");
        if (catalogues.isEmpty()) {
            throw new MisuseException("%s holds no catalogue.".formatted(version));
        }
        return catalogues;
    }

    Path folderOf(String version) throws IOException {
        Path path = Path.of(version);
        if (Files.isDirectory(path)) {
            return path;
        }
        if (Files.isRegularFile(path)) {
            return unpack(path, Archive.ROOT + Archive.SOURCES);
        }
        String commit = version.equals(RELEASED)
                ? lastRelease()
                : git("rev-parse", "--verify", "--quiet", "--end-of-options", version + "^{commit}")
                        .orElseThrow(() -> new MisuseException(
                                "\"%s\" is not a folder or an archive, nor a git revision known in %s."
                                        .formatted(version, workingCopy)));
        Path zip = Files.createTempFile(scratch, "revision", ".zip");
        if (git("archive", "--format=zip", "--output=" + zip, commit, ".").isEmpty()) {
            throw new MisuseException("%s does not exist in %s.".formatted(workingCopy, version));
        }
        return unpack(zip, "");
    }

    @Override
    public void close() throws IOException {
        FileUtils.deleteDirectory(scratch.toFile());
    }

    private String lastRelease() throws IOException {
        String commit = git("log", "-1", "--format=%H", "--", RELEASE_FILE, "../" + RELEASE_FILE)
                .filter(hash -> !hash.isEmpty())
                .orElseThrow(() -> new MisuseException(
                        "No commit has %s, so nothing is released yet.".formatted(workingCopy.resolve(RELEASE_FILE))));
        boolean shallow = git("rev-parse", "--is-shallow-repository")
                .filter("true"::equals)
                .isPresent();
        if (shallow && git("rev-parse", "--verify", "--quiet", commit + "^").isEmpty()) {
            throw new MisuseException("This clone is too shallow to hold the last release. Run: git fetch --unshallow");
        }
        return commit;
    }

    /** What git printed, if it succeeded. */
    private Optional<String> git(String... arguments) throws IOException {
        List<String> command = Stream.concat(Stream.of("git", "-C", workingCopy.toString()), Stream.of(arguments))
                .toList();
        Process git;
        try {
            git = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new MisuseException("A version that is not a folder or an archive needs git. " + e.getMessage());
        }
        String printed = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
        return git.onExit().join().exitValue() == 0 ? Optional.of(printed) : Optional.empty();
    }

    private Path unpack(Path archive, String prefix) throws IOException {
        Path folder = Files.createTempDirectory(scratch, "contracts");
        long room = MAX_UNPACKED_BYTES;
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            for (ZipEntry entry : zip.stream()
                    .filter(each -> !each.isDirectory() && each.getName().startsWith(prefix))
                    .toList()) {
                Path file = folder.resolve(entry.getName().substring(prefix.length()))
                        .normalize();
                byte[] content = zip.getInputStream(entry).readNBytes((int) room + 1);
                room -= content.length;
                if (!file.startsWith(folder) || room < 0) {
                    throw new MisuseException(
                            "%s unpacks to over 256 MiB, or outside its own folder.".formatted(archive));
                }
                FileUtils.writeByteArrayToFile(file.toFile(), content);
            }
        } catch (ZipException e) {
            throw new MisuseException("%s is not a folder, nor a jar or zip archive.".formatted(archive));
        }
        return folder;
    }
}
