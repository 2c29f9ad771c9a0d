package dev.chartermcp.mcp;

import dev.chartermcp.common.Json;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.SerializedString;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools of one view. Build it once and share it: it is serialised only once for each revision. */
public final class ToolListing {
    private final List<ObjectNode> entries;
    private final @Nullable IntPredicate kept;
    private final Map<Revision, SerializableString> serialised = new ConcurrentHashMap<>();

    /** Shared by a listing and its parts, and filled only once a part is asked for. */
    private final Map<Revision, List<String>> serialisedEntries;

    /** Takes the entries of {@code tools/list} in order, as the newest revision has them. They must not change. */
    public ToolListing(List<JsonNode> entries) {
        this(entries.stream().map(entry -> entry.asObject()).toList(), null, new ConcurrentHashMap<>());
    }

    private ToolListing(
            List<ObjectNode> entries, @Nullable IntPredicate kept, Map<Revision, List<String>> serialisedEntries) {
        this.entries = entries;
        this.kept = kept;
        this.serialisedEntries = serialisedEntries;
    }

    /** The part with the entries at these positions. It costs only a copy of their text, so it need not be kept. */
    public ToolListing only(IntPredicate positions) {
        return new ToolListing(entries, kept == null ? positions : kept.and(positions), serialisedEntries);
    }

    /** The JSON array that a client of this revision is sent. */
    public SerializableString json(Revision revision) {
        return serialised.computeIfAbsent(revision, this::serialise);
    }

    private SerializableString serialise(Revision revision) {
        List<String> texts =
                kept == null ? textsOf(revision) : serialisedEntries.computeIfAbsent(revision, this::textsOf);
        return new SerializedString(IntStream.range(0, texts.size())
                .filter(position -> kept == null || kept.test(position))
                .mapToObj(texts::get)
                .collect(Collectors.joining(",", "[", "]")));
    }

    private List<String> textsOf(Revision revision) {
        return entries.stream()
                .map(entry -> Json.MAPPER.writeValueAsString(knownTo(revision, entry)))
                .toList();
    }

    private static ObjectNode knownTo(Revision revision, ObjectNode entry) {
        ObjectNode tool = Json.object().setAll(entry);
        if (!revision.atLeast(Revision.V2025_11_25)) {
            tool.remove("icons");
        }
        if (!revision.atLeast(Revision.V2025_06_18)) {
            // The title began as an annotation.
            if (tool.has("title") && tool.get("annotations") instanceof ObjectNode annotations) {
                tool.set("annotations", annotations.deepCopy().set("title", tool.get("title")));
            }
            tool.remove(List.of("title", "outputSchema", "_meta"));
        }
        if (!revision.atLeast(Revision.V2025_03_26)) {
            tool.remove("annotations");
        }
        return tool;
    }
}
