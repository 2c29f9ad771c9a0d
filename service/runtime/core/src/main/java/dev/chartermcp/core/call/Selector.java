package dev.chartermcp.core.call;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Selection;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Keeps what a binding selects of a reply. It copies what is named, so nothing else can get out. */
final class Selector {
    /** Stands for a value of which only some fields may be shown, and which has none. It might be JSON within a text. */
    static final JsonNode WITHHELD = StringNode.valueOf("[withheld: it has no fields to select from]");

    private Selector() {}

    static JsonNode apply(Selection selection, JsonNode value) {
        if (selection.keepsAll() || value.isNull()) {
            return value;
        }
        if (value.isArray()) {
            ArrayNode items = Json.array();
            value.forEach(item -> items.add(apply(selection, item)));
            return items;
        }
        if (!value.isObject()) {
            return WITHHELD;
        }
        ObjectNode kept = Json.object();
        selection.fields().forEach((name, within) -> {
            JsonNode field = value.get(name);
            if (field != null) {
                kept.set(name, apply(within, field));
            }
        });
        return kept;
    }
}
