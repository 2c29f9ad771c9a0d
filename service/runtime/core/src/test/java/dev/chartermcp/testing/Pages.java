package dev.chartermcp.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Reads a cut result as docs/internals/large-results.md tells a program to. */
public final class Pages {
    public static final int CAP = 40_000;

    private static final String NOTICE = "truncated";

    private Pages() {}

    /** Text in which no stretch repeats, so that a piece out of place shows. */
    public static String prose(int length) {
        var text = new StringBuilder();
        while (text.length() < length) {
            text.append("Line \"").append(text.length()).append("\" é🙂\n");
        }
        return text.toString();
    }

    /** Every page of a call, each fetched with the same arguments and the last one's cursor. */
    public static List<JsonNode> of(TestClient client, String tool, ObjectNode arguments) {
        return follow(
                client.call(tool, arguments).result(),
                notice -> client.call(tool, arguments.deepCopy().set("cursor", notice.get("cursor")))
                        .result());
    }

    /** {@code next} turns a notice into the page after it. Every page must fit. */
    public static List<JsonNode> follow(JsonNode first, UnaryOperator<JsonNode> next) {
        List<JsonNode> pages = new ArrayList<>();
        for (JsonNode page = first; ; page = next.apply(page.get(NOTICE))) {
            assertThat(page.toString().length()).isLessThan(CAP);
            pages.add(page);
            assertThat(pages.size()).isLessThan(1_000);
            if (!page.has(NOTICE)) {
                return pages;
            }
        }
    }

    public static JsonNode join(List<JsonNode> pages) {
        if (pages.get(0).path(NOTICE).has("json")) {
            var text = new StringBuilder();
            pages.forEach(page -> text.append(page.path(NOTICE).path("json").asString("")));
            return Json.MAPPER.readTree(text.toString());
        }
        JsonNode whole = body(pages.get(0));
        for (int i = 1; i < pages.size(); i++) {
            String at = pages.get(i - 1).path(NOTICE).path("at").stringValue();
            whole = continued(whole, body(pages.get(i)), JsonPointer.compile(at));
        }
        return whole;
    }

    private static JsonNode body(JsonNode page) {
        return page.asObject().deepCopy().without(NOTICE);
    }

    private static JsonNode continued(JsonNode before, JsonNode after, JsonPointer at) {
        if (before.isString()) {
            return StringNode.valueOf(before.stringValue() + after.stringValue());
        }
        if (before instanceof ArrayNode items) {
            if (!at.matches()) {
                int last = items.size() - 1;
                items.set(last, continued(items.get(last), after.asArray().remove(0), at.tail()));
            }
            return items.addAll(after.asArray());
        }
        ObjectNode object = before.asObject();
        after.forEachEntry((name, value) -> object.set(
                name,
                !at.matches() && at.getMatchingProperty().equals(name)
                        ? continued(object.get(name), value, at.tail())
                        : fuller(object.get(name), value)));
        return object;
    }

    private static JsonNode fuller(JsonNode before, JsonNode after) {
        if (before instanceof ObjectNode) {
            return continued(before, after, JsonPointer.empty());
        }
        return before == null
                        || (before.isArray() && before.isEmpty())
                        || before.stringValue("?").isEmpty()
                ? after
                : before;
    }
}
