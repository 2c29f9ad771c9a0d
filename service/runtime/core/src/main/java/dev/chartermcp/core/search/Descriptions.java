package dev.chartermcp.core.search;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Tool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The result of {@code describe_tools}: whole entries of {@code tools/list}, and the names of any that it lacks. */
public final class Descriptions {
    private static final String NAMES = "names";

    /** The characters of a result, which stays under the size at which results are cut. */
    private static final int ROOM = 39_000;

    private static final int MAX_EXPLAINED = 5;
    private static final int MAX_TEXT_OF_NAMES = 10_000;

    private Descriptions() {}

    /** Models often send one name, or several in one string. A quoted array is left for the usual conversion. */
    public static ObjectNode withNamesAsAList(ObjectNode arguments) {
        String text = arguments.path(NAMES).stringValue("").strip();
        if (!text.isEmpty() && !text.startsWith("[") && text.length() <= MAX_TEXT_OF_NAMES) {
            List.of(StringUtils.split(text, ", \t\r\n")).forEach(arguments.putArray(NAMES)::add);
        }
        return arguments;
    }

    /** {@code arguments} have been checked. It throws a {@link ToolException} if they name none of {@code tools}. */
    public static ObjectNode of(ObjectNode arguments, List<Tool> tools, String mode) {
        Map<String, Tool> byName = new HashMap<>();
        for (Tool tool : tools) {
            byName.put(tool.name(), tool);
            tool.aliases().forEach(alias -> byName.put(alias.name(), tool));
        }
        Map<String, JsonNode> entries = new LinkedHashMap<>();
        Set<String> unknown = new LinkedHashSet<>();
        for (JsonNode given : arguments.path(NAMES)) {
            String name = given.stringValue().strip();
            Tool tool = byName.get(name);
            if (tool == null) {
                unknown.add(name);
            } else {
                entries.put(tool.name(), requireNonNull(tool.listings().get(mode)));
            }
        }
        String explanation = unknown.stream()
                .limit(MAX_EXPLAINED)
                .map(name -> UnknownNames.explanation(name, tools))
                .collect(Collectors.joining(" "));
        if (entries.isEmpty()) {
            throw UnknownNames.failure(explanation);
        }
        ObjectNode result = Json.object();
        ArrayNode described = result.putArray("tools");
        if (!unknown.isEmpty()) {
            unknown.forEach(result.putArray("unknown")::add);
            result.put("hint", explanation);
        }
        int room = ROOM - sizeOf(result) - sizeOf(entries.keySet());
        List<String> remaining = fill(described, entries, room);
        if (!remaining.isEmpty()) {
            remaining.forEach(result.putArray("remaining")::add);
            result.put("hint", ("The tools in \"remaining\" did not fit. Ask for them again. " + explanation).strip());
        }
        return result;
    }

    /** Gives the names of those that did not fit. The first always goes in, so that asking again makes progress. */
    private static List<String> fill(ArrayNode described, Map<String, JsonNode> entries, int room) {
        List<String> remaining = new ArrayList<>();
        for (Map.Entry<String, JsonNode> entry : entries.entrySet()) {
            int size = sizeOf(entry.getValue()) + 1;
            if (size <= room || described.isEmpty()) {
                // A result may be changed on its way out, and the entry is shared.
                described.add(entry.getValue().deepCopy());
                room -= size;
            } else {
                remaining.add(entry.getKey());
            }
        }
        return remaining;
    }

    private static int sizeOf(Object value) {
        return Json.MAPPER.writeValueAsString(value).length();
    }
}
