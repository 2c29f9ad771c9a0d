package dev.chartermcp.codegen.description;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.schema.DescriptionResolver;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.schema.Resolver;
import dev.chartermcp.codegen.source.FileSet;
import dev.chartermcp.codegen.source.FolderFiles;
import dev.chartermcp.codegen.source.Source;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * An API's description in Swagger 2.0 or OpenAPI 3.0 to 3.2. Its references lead only within its folder or, if it came
 * from a URL, its origin. It serves one import on one thread, and does not see later changes to its files.
 */
public final class Description {
    private static final Pattern URL = Pattern.compile("(?is)[a-z][a-z\\d+.-]+://.*");
    private static final Pattern VARIABLE = Pattern.compile("\\{([^{}]*)}");

    private final Findings findings = new Findings();
    private final Findings notes = new Findings();
    private final SortedMap<String, String> skipped = new TreeMap<>();

    private final @Nullable URI url;
    private final Supplier<Set<Path>> files;
    private final References references;
    private final Source document;
    private final SchemaReading reading;

    private Description(String shown, FileSet set, Path root, Supplier<Set<Path>> files) {
        this.files = files;

        references = new References(new NotingDuplicates(set, notes), findings);
        Source written = references
                .file(root)
                .orElseThrow(() -> unreadable(findings.all().get(0)));
        url = set instanceof Origin origin ? origin.urlOf(root) : null;
        document = new Normaliser(references, skipped, notes).document(shown, written, url);
        reading = new SchemaReading(references, new Subtypes(references, written));
    }

    /**
     * Reads the file, or fetches the http(s) URL, {@code location}. The files that it refers to are read as they are needed.
     *
     * @throws MisuseException with the one reason, if it is missing, unreachable, too large, malformed or of another kind
     */
    public static Description read(String location) {
        return read(location, Fetcher.TIME);
    }

    static Description read(String location, Duration fetchTime) {
        return isUrl(location) ? fetch(location, fetchTime) : open(location);
    }

    /** Whether {@code location} is a URL of any scheme, and so not a file's path. */
    public static boolean isUrl(String location) {
        return URL.matcher(location).matches();
    }

    /** Where it was fetched from, after any redirect. */
    public Optional<URI> url() {
        return Optional.ofNullable(url);
    }

    /** The local files that it has read or looked for so far, as absolute paths. It knows all once it has been imported. */
    public Set<Path> files() {
        return files.get();
    }

    /**
     * The base URLs that it gives for the API, with the defaults of their variables. If it was fetched, relative ones are
     * resolved against its URL, and its origin stands in for none; in a file they stay relative.
     */
    public List<String> servers() {
        List<String> written = document.get("servers").elements().stream()
                .map(Description::filledIn)
                .filter(server -> !server.isEmpty())
                .toList();
        URI base = url;
        return base == null
                ? written
                : (written.isEmpty() ? List.of("/") : written)
                        .stream()
                                .map(server -> Origin.resolve(base, server)
                                        .map(URI::toString)
                                        .orElse(server))
                                .toList();
    }

    /**
     * In the structure of OpenAPI 3.1, with what 3.2 adds to a path item. References are followed down to media types,
     * but for broken ones within an operation. Schemas are as they were written.
     */
    public Source document() {
        return document;
    }

    public References references() {
        return references;
    }

    /** Resolves its schemas, and reports to {@link #findings()}. */
    public Resolver resolver() {
        return new DescriptionResolver(references, findings, reading, notes);
    }

    /** Gives one level of a schema as {@link #resolver()} sees it. */
    public UnaryOperator<Source> reading() {
        return reading;
    }

    /** Where {@link #references()} reports. */
    public Findings findings() {
        return findings;
    }

    /** The reason for each path or operation that {@link #document()} lacks. */
    public SortedMap<String, String> skipped() {
        return Collections.unmodifiableSortedMap(skipped);
    }

    /** What was simplified so far, and how, as far as it is {@code wanted}. */
    public List<String> notes(Predicate<Diagnostic> wanted) {
        List<String> all = new ArrayList<>();
        List<String> recursive = new ArrayList<>();
        for (Diagnostic note : Iterables.filter(notes.all(), wanted::test)) {
            if (note.rule() == Rule.REF_CYCLE) {
                recursive.add(note.message());
            } else {
                all.add(note.at() + ": " + note.message() + " " + note.hint());
            }
        }
        if (!recursive.isEmpty()) {
            all.add("Where these schemas lead back to themselves, the inner value is passed on unchecked: %s."
                    .formatted(Diagnostic.someOf(recursive)));
        }
        return all;
    }

    private static Description open(String location) {
        try {
            Path given = Path.of(location);
            if (!Files.isRegularFile(given)) {
                throw new MisuseException(
                        Files.exists(given) ? location + " is not a file." : "There is no file " + location + ".");
            }
            Path real = given.toRealPath();
            FolderFiles folder = new FolderFiles(requireNonNull(real.getParent()));
            Set<Path> own = ImmutableSet.of(given.toAbsolutePath().normalize(), real);
            return new Description(
                    location,
                    folder,
                    real,
                    () -> Sets.union(own, folder.referred()).immutableCopy());
        } catch (IOException | InvalidPathException e) {
            throw new MisuseException(Diagnostic.oneLine(location + " cannot be read: " + e.getMessage()));
        }
    }

    private static Description fetch(String location, Duration time) {
        URI url;
        try {
            url = new URI(StringUtils.substringBefore(location, '#').replace(" ", "%20")).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw new MisuseException("The description's URL is not valid: " + e.getReason() + ".");
        }
        if (!url.getScheme().matches("(?i)https?") || url.getHost() == null || url.getPort() > 65_535) {
            throw new MisuseException(Fetcher.shown(url) + " is not an http or https URL. Give one, or a file's path.");
        }
        if (url.getRawUserInfo() != null) {
            throw new MisuseException(
                    "The description's URL has a user or password. No credential is sent for a description, so save it to a file first.");
        }
        Origin origin = new Origin(new Fetcher(url, time));
        return new Description(Fetcher.shown(url), origin, origin.pathOf(url), Set::of);
    }

    private MisuseException unreadable(Diagnostic problem) {
        if (problem.rule() == Rule.SYNTAX) {
            return new MalformedDescriptionException(problem.toText());
        }
        return new MisuseException(Diagnostic.oneLine(
                problem.hint().isEmpty()
                        ? problem.message()
                        : "%s: %s %s".formatted(problem.at().file(), problem.message(), problem.hint())));
    }

    /** The URL of a Server Object, with its variables' defaults. */
    public static String filledIn(Source server) {
        return VARIABLE.matcher(server.get("url").text().strip()).replaceAll(variable -> {
            Source fallback = server.get("variables").get(variable.group(1)).get("default");
            return Matcher.quoteReplacement(fallback.exists() ? fallback.text() : variable.group());
        });
    }

    /** Published descriptions do repeat a key, and that spoils no operation. */
    private record NotingDuplicates(FileSet set, Findings notes) implements FileSet {
        @Override
        public Optional<Path> locate(Source ref, Findings findings) {
            return set.locate(ref, findings);
        }

        @Override
        public Optional<Source> read(Path file, Findings findings) {
            Findings own = new Findings();
            Optional<Source> source = set.read(file, own);
            for (Diagnostic problem : own.all()) {
                if (problem.rule() == Rule.DUPLICATE_KEY) {
                    notes.add(problem.at(), problem.rule(), problem.message(), "The first was kept.");
                } else {
                    findings.add(problem);
                }
            }
            return source;
        }
    }
}
