package dev.chartermcp.codegen.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.codegen.source.SourceFiles;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;

/**
 * The server's own variables, as files of settings describe them.
 *
 * @param introduction Markdown
 * @param sections in the order written. Files that have a section of the same title share it
 */
public record ServerSettings(String introduction, Map<String, List<Setting>> sections) {
    /** Starts the name of a setting that each catalogue has. */
    public static final String ANY_CATALOGUE = "<NAME>_";

    /** Where Charter's repository describes the runtime's settings. This module carries a copy. */
    public static final String RUNTIME_FILE = "service/runtime/settings.yaml";

    /** Where Charter's repository describes those that its catalogues and embedded backends add. */
    public static final String REPOSITORY_FILE = "service/settings.yaml";

    public static final ServerSettings NONE = new ServerSettings("", Map.of());

    /** What every server has. */
    public static final ServerSettings RUNTIME = bundled();

    /** The default and the meaning are Markdown. */
    public record Setting(String name, String fallback, String meaning) {}

    /** The runtime's and, if {@code contracts} is Charter's own folder or a catalogue in it, the repository's. */
    public static ServerSettings around(Path contracts) {
        Path folder = contracts.toAbsolutePath().normalize();
        Path root = folder.resolve(Files.exists(folder.resolve(CatalogueContract.MANIFEST_FILE)) ? "../.." : "..")
                .normalize();
        return Files.exists(root.resolve(RUNTIME_FILE)) && Files.exists(root.resolve(REPOSITORY_FILE))
                ? RUNTIME.and(root.resolve(REPOSITORY_FILE))
                : RUNTIME;
    }

    /** These and then those in {@code file}. A file that is missing or malformed is a {@link MisuseException}. */
    public ServerSettings and(Path file) {
        Findings findings = new Findings();
        Optional<Source> source = SourceFiles.read(file, findings);
        source.ifPresent(found -> check(found.get("sections"), findings));
        findings.refuseIfAny("The file of settings cannot be used:\n");
        return and(source.orElseThrow().value());
    }

    public List<String> names() {
        return sections.values().stream()
                .flatMap(List::stream)
                .map(Setting::name)
                .distinct()
                .toList();
    }

    /** Those of a catalogue's backend, and those named after it. A name occurs twice if it would have two meanings. */
    public List<String> claimedBy(Catalogue manifest) {
        // Over stdio the caller is named by a key or by an id, never both.

        String unread = ANY_CATALOGUE + (manifest.needsKeyOverStdio() ? "USER_ID" : "API_KEY");
        String prefix = Catalogue.settingPrefix(manifest.name());
        BackendContract backend = manifest.backend();
        return Stream.of(
                        CatalogueContract.settingsOf(manifest).stream(),
                        backend.credentials().schemes().stream()
                                .map(scheme -> scheme.setting(manifest.name()))
                                .distinct(),
                        backend.servers().stream()
                                .map(server -> server.setting(manifest.name()))
                                .distinct(),
                        names().stream()
                                .filter(name -> name.startsWith(ANY_CATALOGUE) && !name.equals(unread))
                                // Only a catalogue with several APIs reads it, and ApiCheck sees to that one.
                                .filter(name -> !name.equals(ANY_CATALOGUE + "API"))
                                .map(name -> name.replace(ANY_CATALOGUE, prefix)))
                .flatMap(some -> some)
                .toList();
    }

    private static void check(Source sections, Findings findings) {
        Stream<Source> malformed = !sections.value().isObject()
                ? Stream.of(sections)
                : sections.fields().values().stream()
                        .flatMap(
                                section -> section.value().isArray() ? section.elements().stream() : Stream.of(section))
                        .filter(row -> row.elements().size() != 3
                                || !row.value().valueStream().allMatch(JsonNode::isValueNode));
        malformed.forEach(place -> findings.add(
                place.at(),
                Rule.SYNTAX,
                "This does not describe settings.",
                "Write sections: {Title: [[NAME, default, meaning]]}."));
    }

    private ServerSettings and(JsonNode file) {
        Map<String, List<Setting>> all = new LinkedHashMap<>(sections);
        file.path("sections")
                .forEachEntry((title, rows) -> all.put(
                        title,
                        Stream.concat(
                                        all.getOrDefault(title, List.of()).stream(),
                                        rows.valueStream()
                                                .map(row -> new Setting(
                                                        row.path(0).asString(),
                                                        row.path(1).asString(""),
                                                        row.path(2).asString(""))))
                                .toList()));
        String more = file.path("introduction").stringValue("");
        return new ServerSettings((introduction + "\n\n" + more).strip(), Collections.unmodifiableMap(all));
    }

    private static ServerSettings bundled() {
        try {
            String text = Resources.toString(
                    Resources.getResource(ServerSettings.class, "/META-INF/charter/settings.yaml"), UTF_8);
            JsonNode file = Json.MAPPER.valueToTree(new Yaml().load(text));
            return NONE.and(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
