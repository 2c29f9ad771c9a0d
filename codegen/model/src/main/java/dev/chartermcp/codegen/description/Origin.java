package dev.chartermcp.codegen.description;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.source.FileSet;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.codegen.source.SourceFiles;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * The files of a description at a URL: those on its origin. Each is known by a path of its host and its URL's path, for
 * messages. That path is never opened, and leaves out the query, which may hold a secret.
 */
final class Origin implements FileSet {
    private final Fetcher fetcher;
    private final Map<URI, Path> paths = new HashMap<>();
    private final Map<Path, URI> urls = new HashMap<>();

    Origin(Fetcher fetcher) {
        this.fetcher = fetcher;
    }

    Path pathOf(URI url) {
        return paths.computeIfAbsent(url, unused -> {
            String plain = (url.getHost() + url.getPath()).replaceAll("[^\\w./-]|\\.(?=\\.*(/|$))", "_");
            Path path = Path.of(plain);
            for (int n = 2; urls.putIfAbsent(path, url) != null; n++) {
                path = Path.of(n + "~" + plain);
            }
            return path;
        });
    }

    /** Where {@code file} came from, after any redirect. */
    URI urlOf(Path file) {
        return requireNonNull(urls.get(file));
    }

    @Override
    public Optional<Path> locate(Source ref, Findings findings) {
        String name = StringUtils.substringBefore(ref.text(), '#');
        if (name.isEmpty()) {
            return Optional.of(ref.at().file());
        }
        Optional<URI> url = resolve(urlOf(ref.at().file()), name).filter(fetcher::mayFetch);
        if (url.isEmpty()) {
            findings.add(
                    ref.at(),
                    Rule.EXTERNAL_REF,
                    "\"%s\" is outside the description's origin.".formatted(ref.text()),
                    "Save the files in one folder, and refer to them by relative paths.");
        }
        return url.map(this::pathOf);
    }

    @Override
    public Optional<Source> read(Path file, Findings findings) {
        try {
            Fetcher.Fetched fetched = fetcher.fetch(urlOf(file));
            urls.put(file, fetched.url());
            paths.putIfAbsent(fetched.url(), file);
            return SourceFiles.parse(file, fetched.content(), findings);
        } catch (IOException e) {
            findings.add(Location.startOf(file), Rule.LAYOUT, String.valueOf(e.getMessage()), "");
            return Optional.empty();
        }
    }

    /** Empty if {@code reference} is not a URL, even with its spaces escaped. */
    static Optional<URI> resolve(URI base, String reference) {
        try {
            // Java would join a relative path straight to a host that has none.
            URI rooted = base.getRawPath().isEmpty() ? base.resolve("/") : base;
            return Optional.of(
                    rooted.resolve(new URI(reference.replace(" ", "%20"))).normalize());
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }
}
