package dev.chartermcp.codegen.source;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads a file as JSON if its name says so, and otherwise as YAML. */
public final class SourceFiles {
    static final int MAX_BYTES = 32 << 20;
    static final int MAX_DEPTH = 200;

    private SourceFiles() {}

    /** Empty if the file cannot be parsed, which is then among the findings. */
    public static Optional<Source> read(Path file, Findings findings) {
        Location start = Location.startOf(file);
        try {
            if (Files.size(file) > MAX_BYTES) {
                findings.add(start, Rule.SYNTAX, "The file is larger than 32 MiB.", "Split it, or trim it.");
                return Optional.empty();
            }
            return Optional.of(
                    file.toString().toLowerCase(Locale.ROOT).endsWith(".json")
                            ? JsonSource.read(file, findings)
                            : YamlSource.read(file, findings));
        } catch (MalformedException e) {
            findings.add(e.at(), Rule.SYNTAX, e.problem(), "Correct the file at or just before this place.");
        } catch (NoSuchFileException e) {
            findings.add(start, Rule.LAYOUT, "There is no such file.", "Create it, under exactly this name.");
        } catch (CharacterCodingException e) {
            findings.add(start, Rule.SYNTAX, "The file is not in UTF-8.", "Save it again as UTF-8.");
        } catch (IOException e) {
            findings.add(start, Rule.LAYOUT, "The file cannot be read.", "Check its permissions.");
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
