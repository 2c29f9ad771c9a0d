package dev.chartermcp.codegen.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a file as its name says. One that says neither JSON nor YAML is JSON if it starts as that does. */
public final class SourceFiles {
    public static final int MAX_BYTES = 32 << 20;

    static final int MAX_DEPTH = 200;

    private static final Pattern JSON_START = Pattern.compile("\\uFEFF?\\s*\\{\\s*\"");
    private static final Pattern PAGE_START = Pattern.compile("(?is)\\uFEFF?\\s*<(!doctype|html|head|!--)");

    private SourceFiles() {}

    /** Empty if the file cannot be parsed, which is then among the findings. */
    public static Optional<Source> read(Path file, Findings findings) {
        Location start = Location.startOf(file);
        try {
            if (Files.size(file) > MAX_BYTES) {
                findings.add(start, Rule.SYNTAX, "The file is larger than 32 MiB.", "Split it, or trim it.");
                return Optional.empty();
            }
            return parse(file, Files.readAllBytes(file), findings);
        } catch (NoSuchFileException e) {
            findings.add(start, Rule.LAYOUT, "There is no such file.", "Create it, under exactly this name.");
        } catch (IOException e) {
            findings.add(start, Rule.LAYOUT, "The file cannot be read.", "Check its permissions.");
        }
        return Optional.empty();
    }

    /** Likewise for {@code content} that is at hand. {@code file} is only its name. */
    public static Optional<Source> parse(Path file, byte[] content, Findings findings) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        String opening = new String(content, 0, Math.min(content.length, 200), UTF_8);
        if (PAGE_START.matcher(opening).lookingAt()) {
            findings.add(
                    Location.startOf(file),
                    Rule.SYNTAX,
                    "This is a web page, not JSON or YAML.",
                    "Use the raw file that the page shows.");
            return Optional.empty();
        }
        boolean isJson = name.endsWith(".json")
                || (!name.endsWith(".yaml")
                        && !name.endsWith(".yml")
                        && JSON_START.matcher(opening).lookingAt());
        try {
            return Optional.of(
                    isJson ? JsonSource.read(file, content, findings) : YamlSource.read(file, content, findings));
        } catch (MalformedException e) {
            findings.add(e.at(), Rule.SYNTAX, e.problem(), "Correct the file at or just before this place.");
        } catch (IOException e) {
            findings.add(Location.startOf(file), Rule.SYNTAX, "The file is not in UTF-8.", "Save it again as UTF-8.");
        }
        return Optional.empty();
    }

    static void putOnce(Map<String, Source> fields, String name, Source field, Findings findings) {
        Source first = fields.putIfAbsent(name, field);
        if (first != null) {
            findings.add(
                    field.at(),
                    Rule.DUPLICATE_KEY,
                    "\"%s\" is already set on line %d."
                            .formatted(name, first.at().line()),
                    "Keep one of the two.");
        }
    }

    static void checkDepth(int depth, Location at) {
        if (depth > MAX_DEPTH) {
            throw new MalformedException(at, "Values are nested more than " + MAX_DEPTH + " deep.");
        }
    }
}
