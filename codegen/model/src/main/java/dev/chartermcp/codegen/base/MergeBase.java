package dev.chartermcp.codegen.base;

import static dev.chartermcp.codegen.model.CatalogueContract.MANIFEST_FILE;
import static dev.chartermcp.codegen.model.CatalogueContract.OPENAPI_FILE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import dev.chartermcp.codegen.choice.Choice;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.edit.Trees;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.common.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The files of a catalogue as they were last drafted, in one file of its folder. The name starts with a dot, so nothing
 * that lists the folder to lint, serve or publish it sees the file. It has a line for each tool, shape and path, so a change
 * to one changes one line. Each line has a checksum, since an edit to the base would have sync undo the same edit in the catalogue.
 *
 * @param files by their paths in the folder
 */
public record MergeBase(SortedMap<String, JsonNode> files) {
    public static final String FILE = ".sync-base.jsonl";

    private static final int FORMAT = 1;
    private static final String PATHS = "paths";

    /** Of {@code drafted}, which nobody has edited. */
    public static MergeBase of(CatalogueContract drafted) {
        SortedMap<String, JsonNode> files = new TreeMap<>();
        Folders.filesUnder(drafted.folder())
                .forEach(file -> files.put(
                        Folders.pathIn(drafted.folder(), file),
                        drafted.references().file(file).orElseThrow().value().deepCopy()));
        // The choice is the author's own, and not merged.
        requireNonNull(files.get(MANIFEST_FILE)).asObject().remove(Choice.KEY);
        return new MergeBase(files);
    }

    /** Throws a {@link MisuseException}, which names {@code file}, if {@code content} is damaged or of a later format. */
    public static MergeBase parse(Path file, byte[] content) {
        List<String> lines = StringUtils.stripStart(new String(content, UTF_8), "\uFEFF")
                .strip()
                .lines()
                .toList();
        JsonNode header = lineOf(file, lines, 0);
        if (header.path("format").asInt(0) > FORMAT) {
            throw new MisuseException("%s has the format %s, of a later version of Charter. Sync with that version."
                    .formatted(file, header.path("format")));
        }
        SortedMap<String, JsonNode> files = new TreeMap<>();
        for (int i = 1; i < lines.size() - 1; i++) {
            JsonNode line = lineOf(file, lines, i);
            if (!line.isObject()
                    || !line.path("sum")
                            .asString("")
                            .equals(sumOf(line.asObject().deepCopy().without("sum")))) {
                throw damaged(file, i);
            }
            String name = line.path("file").asString();
            if (line.has("path")) {
                files.computeIfAbsent(name, unused -> Json.object())
                        .withObjectProperty(PATHS)
                        .set(line.path("path").asString(), line.path("value"));
            } else {
                files.put(name, line.path("value"));
            }
        }
        if (header.path("format").asInt(0) != FORMAT
                || !lineOf(file, lines, lines.size() - 1).has("end")
                || !files.keySet().containsAll(List.of(MANIFEST_FILE, OPENAPI_FILE))) {
            throw damaged(file, lines.size() - 1);
        }
        return new MergeBase(files);
    }

    /** Whatever the order of their keys. */
    public boolean saysTheSameAs(MergeBase other) {
        return Trees.same(Json.object().setAll(files), Json.object().setAll(other.files));
    }

    public byte[] bytes() {
        StringBuilder text = new StringBuilder();
        text.append(Json.object()
                        .put("format", FORMAT)
                        .put("about", "What sync merges from. Commit it, and do not edit it."))
                .append('\n');
        BiConsumer<ObjectNode, JsonNode> add = (line, value) ->
                text.append(line.set("value", value).put("sum", sumOf(line))).append('\n');
        files.forEach((name, value) -> {
            ObjectNode rest = Json.object().setAll(value.asObject());
            add.accept(Json.object().put("file", name), rest.without(PATHS));
            value.path(PATHS)
                    .forEachEntry((path, item) ->
                            add.accept(Json.object().put("file", name).put("path", path), item));
        });
        return text.append("{\"end\":true}\n").toString().getBytes(UTF_8);
    }

    private static JsonNode lineOf(Path file, List<String> lines, int index) {
        try {
            return Json.MAPPER.readTree(Iterables.get(lines, index, "{"));
        } catch (JacksonException e) {
            throw damaged(file, index);
        }
    }

    private static String sumOf(JsonNode line) {
        return Hashing.crc32().hashString(line.toString(), UTF_8).toString();
    }

    private static MisuseException damaged(Path file, int index) {
        return new MisuseException(
                "%s:%d: The merge base has been edited or damaged. Restore it from version control, or delete it and run sync --adopt with the description that was last synced."
                        .formatted(file, index + 1));
    }
}
