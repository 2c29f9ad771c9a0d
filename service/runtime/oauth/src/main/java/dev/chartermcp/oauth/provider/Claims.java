package dev.chartermcp.oauth.provider;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads claims in the forms that providers give them. */
final class Claims {
    private static final List<String> WRITTEN_AS_WORDS = List.of("scope", "scp");

    private Claims() {}

    /** A name is first taken whole, as a URL must be. Failing that, its dots lead into nested objects. */
    static @Nullable Object find(Map<?, ?> claims, String name) {
        Object found = claims.get(name);
        for (int dot = name.indexOf('.'); found == null && dot >= 0; dot = name.indexOf('.', dot + 1)) {
            if (claims.get(name.substring(0, dot)) instanceof Map<?, ?> nested) {
                found = find(nested, name.substring(dot + 1));
            }
        }
        return found;
    }

    static boolean has(Map<?, ?> claims, String name) {
        return find(claims, name) != null;
    }

    /** Empty unless it is one id. A list of one counts as its item; with several there is no telling which was meant. */
    static String text(Map<?, ?> claims, String name) {
        Object found = find(claims, name);
        Object value = found instanceof List<?> list && list.size() == 1 ? list.get(0) : found;
        return value instanceof String || value instanceof Long ? value.toString() : "";
    }

    /** A list's items, or a lone value, each whole: "Former Admin" is not "Admin". Only scopes are written as words. */
    static Stream<String> values(Map<?, ?> claims, String name) {
        Object found = find(claims, name);
        if (found instanceof String text && WRITTEN_AS_WORDS.contains(name)) {
            return Stream.of(StringUtils.split(text, ' '));
        }
        Stream<?> items = found instanceof List<?> list ? list.stream() : Stream.ofNullable(found);
        return items.filter(item -> item instanceof String || item instanceof Long || item instanceof Boolean)
                .map(String::valueOf);
    }
}
