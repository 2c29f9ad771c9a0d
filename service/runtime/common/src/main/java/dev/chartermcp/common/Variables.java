package dev.chartermcp.common;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reads environment variables as people type them and gathers every mistake, so that one failed start lists them all. A bad value
 * reads as its default until {@link #check()} refuses the lot.
 */
public final class Variables {
    public static final String DEFAULT_DATA_DIR = "~/.charter";

    private final Map<String, String> variables;
    private final Set<String> problems = new LinkedHashSet<>();

    public Variables(Map<String, String> variables) {
        this.variables = Map.copyOf(variables);
    }

    /** The value without the spaces or quotes that an env file leaves around it. Blank counts as unset. */
    public Optional<String> text(String name) {
        return Optional.ofNullable(variables.get(name))
                .map(value -> value.strip().replaceAll("^([\"'])(.*)\\1$", "$2"))
                .filter(value -> !value.isBlank());
    }

    /** The items between its commas. */
    public List<String> list(String name) {
        return text(name).stream()
                .flatMap(value -> Arrays.stream(value.split(",", -1)))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    public int integer(String name, int fallback, int min, int max) {
        String value = text(name).orElse(null);
        if (value == null) {
            return fallback;
        }
        if (value.matches("\\d{1,18}") && Long.parseLong(value) >= min && Long.parseLong(value) <= max) {
            return Integer.parseInt(value);
        }
        problem("%s is \"%s\"; it must be a whole number from %d to %d.".formatted(name, value, min, max));
        return fallback;
    }

    /** One of {@code choices}, which are in lower case; the value may be in any case. */
    public String choice(String name, String fallback, List<String> choices) {
        return choice(name, text(name).orElse(fallback), fallback, choices);
    }

    /** The same for a value that was read elsewhere. */
    public String choice(String name, String given, String fallback, List<String> choices) {
        String value = given.toLowerCase(Locale.ROOT);
        if (choices.contains(value)) {
            return value;
        }
        problem("%s is \"%s\"; it must be one of %s.".formatted(name, value, String.join(", ", choices)));
        return fallback;
    }

    /** An http or https URL without its final slash. The message leaves the value out, as it may hold a password. */
    public Optional<URI> url(String name) {
        return text(name).flatMap(value -> url(name, value));
    }

    /** The same for a value that was read elsewhere. */
    public Optional<URI> url(String name, String value) {
        Optional<URI> url = parseUrl(value);
        if (url.isEmpty()) {
            problem(name + " must be an http or https URL with no user name, query or fragment,"
                    + " such as http://localhost:3001.");
        }
        return url;
    }

    public boolean production() {
        return text("NODE_ENV").filter("production"::equalsIgnoreCase).isPresent();
    }

    public Path dataDir() {
        return pathOf(text("DATA_DIR").orElse(DEFAULT_DATA_DIR));
    }

    /** An absolute path. */
    public static Path pathOf(String dir) {
        String home = System.getProperty("user.home");
        // An MCP client's configuration file reaches us without a shell to expand the tilde.
        return (dir.startsWith("~/") ? Path.of(home, dir.substring(2)) : Path.of(dir)).toAbsolutePath();
    }

    /** Records a mistake that only the caller can see, such as two settings that disagree. */
    public void problem(String sentence) {
        problems.add(sentence);
    }

    /** Throws {@link InvalidSettingsException} with every problem found so far, if there is one. */
    public void check() {
        if (!problems.isEmpty()) {
            throw new InvalidSettingsException(List.copyOf(problems));
        }
    }

    private static Optional<URI> parseUrl(String text) {
        try {
            return Optional.of(new URI(text.replaceAll("/+$", "")))
                    .filter(url -> "http".equals(url.getScheme()) || "https".equals(url.getScheme()))
                    // The authority rather than the host: Compose service names may hold underscores.
                    .filter(url ->
                            url.getAuthority() != null && !url.getAuthority().contains("@"))
                    .filter(url -> url.getQuery() == null && url.getFragment() == null);
        } catch (URISyntaxException notAUrl) {
            return Optional.empty();
        }
    }
}
