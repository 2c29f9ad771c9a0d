package dev.chartermcp.core.results;

import dev.chartermcp.common.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Values of about a given size, in the forms that are hard to cut: long, wide, deep, and costly to escape. */
record RandomJson(Random random) {
    private static final List<String> CHARACTERS =
            List.of("a", "b", "c", " ", "é", "🙂", "\"", "\\", "\n", "/", "~", "0", "\u0001", "\u2028", "\ud83d ");

    /** Mostly small, and now and then a few pages. */
    int size() {
        return random.nextInt(List.of(20, 400, 20_000, 45_000, 120_000).get(random.nextInt(5)));
    }

    String text(int size) {
        int kinds = 1 + random.nextInt(CHARACTERS.size());
        var text = new StringBuilder();
        while (text.length() < size) {
            text.append(CHARACTERS.get(random.nextInt(kinds)));
        }
        return text.toString();
    }

    JsonNode value(int size) {
        var nodes = Json.MAPPER.getNodeFactory();
        if (size < 20) {
            return List.<JsonNode>of(
                            nodes.nullNode(),
                            nodes.booleanNode(true),
                            nodes.numberNode(random.nextLong()),
                            nodes.numberNode(BigDecimal.valueOf(random.nextInt(), 3)),
                            nodes.stringNode(text(size)),
                            Json.array(),
                            Json.object())
                    .get(random.nextInt(7));
        }
        int parts = 1 + random.nextInt(random.nextBoolean() ? 3 : Math.min(size / 10, 300));
        return switch (random.nextInt(20)) {
            case 0 -> size < 2_000 ? nodes.stringNode("") : nested(value(size / 2), random.nextInt(50));
            case 1 -> Json.object().set(key(Math.min(size / 2, 20_000)), value(size / 2));
            case 2, 3, 4, 5, 6, 7 -> array(parts, size);
            case 8, 9, 10, 11, 12, 13 -> object(parts, size);
            default -> nodes.stringNode(text(size));
        };
    }

    /** No JSON that we read has half a character in a key. */
    private String key(int size) {
        return text(size).replace("\ud83d ", " ");
    }

    private ArrayNode array(int parts, int size) {
        ArrayNode array = Json.array();
        while (array.size() < parts) {
            array.add(value(size / parts - 5));
        }
        return array;
    }

    private ObjectNode object(int parts, int size) {
        ObjectNode object = Json.object();
        for (int i = 0; i < parts; i++) {
            object.set(random.nextInt(10) == 0 ? "id" : key(random.nextInt(8)), value(size / parts - 10));
        }
        return object;
    }

    private JsonNode nested(JsonNode value, int depth) {
        return depth == 0
                ? value
                : nested(
                        random.nextBoolean()
                                ? Json.array().add(value)
                                : Json.object().set("in", value),
                        depth - 1);
    }
}
