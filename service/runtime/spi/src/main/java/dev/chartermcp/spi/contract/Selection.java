package dev.chartermcp.spi.contract;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The fields to keep of a value, each with what to keep of it in turn. It applies to each item of a list.
 *
 * @param fields none if the value is kept whole
 */
public record Selection(Map<String, Selection> fields) {
    public static final Selection WHOLE = new Selection(Map.of());

    /** What is at the end of one path of field names. */
    public static Selection of(List<String> path) {
        return path.isEmpty() ? WHOLE : new Selection(Map.of(path.get(0), of(path.subList(1, path.size()))));
    }

    public boolean keepsAll() {
        return fields.isEmpty();
    }

    /** All that either keeps. */
    public Selection and(Selection other) {
        if (keepsAll() || other.keepsAll()) {
            return WHOLE;
        }
        Map<String, Selection> both = new LinkedHashMap<>(fields);
        other.fields.forEach((name, within) -> both.merge(name, within, Selection::and));
        return new Selection(Collections.unmodifiableMap(both));
    }
}
