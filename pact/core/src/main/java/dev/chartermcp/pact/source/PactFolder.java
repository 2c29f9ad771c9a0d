package dev.chartermcp.pact.source;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.codegen.source.SourceFiles;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.Nearest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** One catalogue's hand-written files: {@code pact.yaml}, which is optional, and lists of interactions beside it. */
record PactFolder(Preamble preamble, List<Entry> entries) {
    private static final String PREAMBLE = "pact";
    private static final String KEYS = "Charter's docs/backend-team/pact.md shows the keys.";

    /** An interaction, with where it is written. */
    record Entry(String subject, Location at, Interaction interaction) {}

    static List<Path> filesIn(Path folder) {
        return Folders.list(folder).stream()
                .filter(file ->
                        Files.isRegularFile(file) && Folders.nameOf(file).matches("(?i).*\\.ya?ml"))
                .toList();
    }

    /** What cannot be read is left out, and is among the findings. */
    static PactFolder read(Path folder, Findings findings) {
        List<Path> files = filesIn(folder);
        Optional<Source> written = files.stream()
                .filter(file -> Folders.stemOf(file).equals(PREAMBLE))
                .findFirst()
                .flatMap(file -> SourceFiles.read(file, findings));
        Preamble preamble =
                written.flatMap(file -> convert(file, Preamble.class, findings)).orElse(Preamble.NONE);
        List<String> stems = files.stream().map(Folders::stemOf).toList();
        written.ifPresent(file -> file.get("subjects")
                .elements()
                .forEach(subject -> findings.requireKnown(subject.at(), "file called", subject.text(), stems)));

        List<Entry> entries = new ArrayList<>();
        files.stream()
                .filter(file -> !Folders.stemOf(file).equals(PREAMBLE))
                .sorted(Comparator.comparingLong(
                        file -> Integer.toUnsignedLong(preamble.subjects().indexOf(Folders.stemOf(file)))))
                .forEach(file -> SourceFiles.read(file, findings).stream()
                        .flatMap(list -> entriesOf(Folders.stemOf(file), list, findings))
                        .forEach(entries::add));
        return new PactFolder(preamble, List.copyOf(entries));
    }

    private static Stream<Entry> entriesOf(String subject, Source list, Findings findings) {
        if (!list.value().isArray()) {
            findings.add(list.at(), Rule.META_SCHEMA, "The file is not a list of interactions.", KEYS);
        }
        return list.elements().stream().flatMap(one -> {
            if (one.get("name").text().isBlank() || one.get("operation").text().isBlank()) {
                findings.add(one.at(), Rule.META_SCHEMA, "An interaction needs a name and an operation.", KEYS);
                return Stream.empty();
            }
            return convert(one, Interaction.class, findings).map(read -> new Entry(subject, one.at(), read)).stream();
        });
    }

    private static <T> Optional<T> convert(Source source, Class<T> type, Findings findings) {
        try {
            return Optional.ofNullable(Json.MAPPER
                    .readerFor(type)
                    .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .<T>readValue(source.value()));
        } catch (JacksonException unfit) {
            Source where = source;
            String key = "The value";
            for (JacksonException.Reference step : unfit.getPath()) {
                String name = step.getPropertyName();
                key = name == null ? key : name;
                where = where.get(name == null ? String.valueOf(step.getIndex()) : name);
            }
            if (unfit instanceof UnrecognizedPropertyException unknown) {
                List<String> known = unknown.getKnownPropertyIds().stream()
                        .map(String::valueOf)
                        .toList();
                findings.add(
                        where.at(), Rule.META_SCHEMA, key + " is not a known field.", Nearest.didYouMean(key, known));
            } else {
                findings.add(where.at(), Rule.META_SCHEMA, key + " is missing or has the wrong type.", KEYS);
            }
            return Optional.empty();
        }
    }
}
