package dev.chartermcp.core.results;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.results.Shape.Detail;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/** Cuts any result at all, as text: every page is the result's outline, and its notice has the next piece of JSON. */
final class TextCutter {
    private TextCutter() {}

    static void cut(ObjectNode result, Shape shape, Consumer<Page> pages) {
        ObjectNode outline = shape.outline(result, Detail.SHORT_VALUES).asObject();
        if (Size.of(outline, Size.PAGE) > Size.PAGE / 2) {
            outline = shape.outline(result, Detail.TYPES).asObject();
        }
        // Lint holds a listed schema, and so the names that it requires, to about half a page.
        int room = Math.max(Size.PAGE - Size.of(outline, Size.PAGE), Size.PAGE / 10);
        String json = Json.MAPPER.writeValueAsString(result);
        for (int from = 0; from < json.length(); ) {
            String piece = Size.piece(json, from, room);
            pages.accept(new Page(outline, new Page.End("", List.of(), 0, false, piece)));
            from += piece.length();
        }
        pages.accept(new Page(outline, null));
    }
}
