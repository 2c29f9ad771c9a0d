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

/** The tools of one view. Build it once and share it: it is serialised only once for each kind of client. */
public final class ToolListing {
    private record Audience(Revision revision, boolean apps) {}

    private final List<ObjectNode> entries;
    private final boolean hasViews;
    private final @Nullable IntPredicate kept;
    private final Map<Audience, SerializableString> serialised = new ConcurrentHashMap<>();

    /** Shared by a listing and its parts, and filled only once a part is asked for. */
    private final Map<Audience, List<String>> serialisedEntries;

    /** Takes the entries of {@code tools/list} in order, as the newest revision has them. They must not change. */
    public ToolListing(List<JsonNode> entries) {
        this(
                entries.stream().map(entry -> entry.asObject()).toList(),
                entries.stream().anyMatch(entry -> entry.path("_meta").has("ui")),
                null,
                new ConcurrentHashMap<>());
    }

    private ToolListing(
            List<ObjectNode> entries,
            boolean hasViews,
            @Nullable IntPredicate kept,
            Map<Audience, List<String>> serialisedEntries) {
        this.entries = entries;
        this.hasViews = hasViews;
        this.kept = kept;
        this.serialisedEntries = serialisedEntries;
    }

    /** The part with the entries at these positions. It costs only a copy of their text, so it need not be kept. */
    public ToolListing only(IntPredicate positions) {
        return new ToolListing(entries, hasViews, kept == null ? positions : kept.and(positions), serialisedEntries);
    }

    /** The JSON array that a client of this revision is sent. Without {@code apps}, no tool names a view. */
    public SerializableString json(Revision revision, boolean apps) {
        return serialised.computeIfAbsent(new Audience(revision, apps && hasViews), this::serialise);
    }

    private SerializableString serialise(Audience audience) {
        List<String> texts =
                kept == null ? textsOf(audience) : serialisedEntries.computeIfAbsent(audience, this::textsOf);
        return new SerializedString(IntStream.range(0, texts.size())
                .filter(position -> kept == null || kept.test(position))
                .mapToObj(texts::get)
                .collect(Collectors.joining(",", "[", "]")));
    }

    private List<String> textsOf(Audience audience) {
        return entries.stream()
                .map(entry -> Json.MAPPER.writeValueAsString(knownTo(audience, entry)))
                .toList();
    }

    private static ObjectNode knownTo(Audience audience, ObjectNode entry) {
        Revision revision = audience.revision();
        ObjectNode tool = Json.object().setAll(entry);
        if (!audience.apps() && tool.get("_meta") instanceof ObjectNode meta && meta.has("ui")) {
            tool.set("_meta", meta.deepCopy().without("ui"));
            if (meta.size() == 1) {
                tool.remove("_meta");
            }
        }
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
