package dev.chartermcp.core.results;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One page of a result, still without its notice.
 *
 * @param end absent on the last page
 */
record Page(ObjectNode body, @Nullable End end) {
    /**
     * Where a page stops.
     *
     * @param at a JSON pointer to the value on this page that the next one continues
     * @param fields the first few top-level fields of which something is still to come
     * @param itemsBegun how many items of the pageable lists this page and earlier ones show
     * @param betweenItems whether all that is still to come is whole items of those lists
     * @param json a piece of the result's text, if it could not be cut by its structure
     */
    record End(
            String at,
            List<String> fields,
            int itemsBegun,
            boolean betweenItems,
            @Nullable String json) {
        static End at(String pointer) {
            return new End(pointer, List.of(), 0, false, null);
        }
    }
}
