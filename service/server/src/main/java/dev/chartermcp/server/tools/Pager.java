package dev.chartermcp.server.tools;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Marks;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keeps a result under the size that clients accept, by cutting the arrays that its contract marks as pageable. Several
 * such arrays count as one sequence, in the contract's order.
 */
final class Pager {
    static final int MAX_CHARACTERS = 40_000;

    private static final int ROOM_FOR_NOTICE = 400;

    private final String tool;
    private final List<JsonPointer> pageable = new ArrayList<>();

    Pager(String tool, JsonNode outputSchema) {
        this.tool = tool;
        findPageable(outputSchema, JsonPointer.empty());
    }

    boolean pages() {
        return !pageable.isEmpty();
    }

    /** The result as JSON, from item {@code offset} on. An item is never split, and a page holds at least one. */
    String page(ObjectNode result, int offset) {
        String whole = Json.MAPPER.writeValueAsString(result);
        if (!pages() || (offset == 0 && whole.length() < MAX_CHARACTERS)) {
            return whole;
        }
        List<Item> items = takeItems(result);
        int room = MAX_CHARACTERS
                - ROOM_FOR_NOTICE
                - Json.MAPPER.writeValueAsString(result).length();
        if (room <= 0) {
            // What cannot be paged is over the cap by itself, and each further page would repeat it.
            room = Integer.MAX_VALUE;
        }
        int next = offset;
        while (next < items.size()) {
            Item item = items.get(next);
            room -= Json.MAPPER.writeValueAsString(item.value()).length() + 1;
            if (room < 0 && next > offset) {
                break;
            }
            item.home().add(item.value());
            next++;
        }
        if (next < items.size()) {
            result.putObject(Marks.TRUNCATED_FIELD)
                    .put("omitted", items.size() - next)
                    .put("nextOffset", next)
                    .put(
                            "hint",
                            "The rest did not fit. Call %s again with the same arguments and offset %d."
                                    .formatted(tool, next));
        }
        return Json.MAPPER.writeValueAsString(result);
    }

    private record Item(ArrayNode home, JsonNode value) {}

    private List<Item> takeItems(ObjectNode result) {
        List<Item> items = new ArrayList<>();
        for (JsonPointer place : pageable) {
            if (result.at(place) instanceof ArrayNode array) {
                array.forEach(value -> items.add(new Item(array, value)));
                array.removeAll();
            }
        }
        return items;
    }

    private void findPageable(JsonNode schema, JsonPointer place) {
        if (schema.path(Marks.PAGEABLE).booleanValue(false)) {
            pageable.add(place);
        }
        schema.path("properties").forEachEntry((name, property) -> findPageable(property, place.appendProperty(name)));
    }
}
