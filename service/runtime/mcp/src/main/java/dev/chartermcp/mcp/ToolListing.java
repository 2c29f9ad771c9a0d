package dev.chartermcp.mcp;

import dev.chartermcp.common.Json;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.SerializedString;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools of one view. Build it once and share it: it is serialised only once for each revision. */
public final class ToolListing {
    private final List<ObjectNode> entries;
    private final Map<Revision, SerializableString> serialised = new ConcurrentHashMap<>();

    /** Takes the entries of {@code tools/list} in order, as the newest revision has them. They must not change. */
    public ToolListing(List<JsonNode> entries) {
        this.entries = entries.stream().map(entry -> entry.asObject()).toList();
    }

    /** The JSON array that a client of this revision is sent. */
    public SerializableString json(Revision revision) {
        return serialised.computeIfAbsent(revision, this::serialise);
    }

    private SerializableString serialise(Revision revision) {
        List<ObjectNode> known =
                entries.stream().map(entry -> knownTo(revision, entry)).toList();
        return new SerializedString(Json.MAPPER.writeValueAsString(known));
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
