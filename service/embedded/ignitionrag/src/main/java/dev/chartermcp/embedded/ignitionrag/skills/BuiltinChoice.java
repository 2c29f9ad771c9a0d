package dev.chartermcp.embedded.ignitionrag.skills;

import dev.chartermcp.common.Nearest;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.stored.Lists;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A built-in tool that an agent or a skill turns on. */
public record BuiltinChoice(Tool tool, boolean needsApproval) {
    public enum Tool {
        WEB_SEARCH,
        CURRENT_DATE,
        CALCULATOR;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static final List<String> IDS =
            Stream.of(Tool.values()).map(Tool::id).toList();

    /** Reads entries that are each an id or {@code {id, humanInTheLoop}}, and refuses any other. */
    public static List<BuiltinChoice> parse(@Nullable List<JsonNode> entries) {
        return Lists.orEmpty(entries).stream().map(BuiltinChoice::parse).toList();
    }

    private static BuiltinChoice parse(JsonNode entry) {
        String id = entry.stringValue(entry.path("id").stringValue(""));
        if (!IDS.contains(id)) {
            throw ApiException.invalid("A built-in tool must be one of %s. %s"
                    .formatted(String.join(", ", IDS), Nearest.didYouMean(id, IDS)));
        }
        return new BuiltinChoice(
                Tool.values()[IDS.indexOf(id)], entry.path("humanInTheLoop").asBoolean(false));
    }
}
