package dev.chartermcp.catalogues.ignitionrag;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** MapStruct copies a list once {@code hasX()} is true, which fails on an explicit null. Given these, it does not copy. */
public final class NullableLists {
    private NullableLists() {}

    public static @Nullable List<String> strings(@Nullable List<String> list) {
        return list;
    }

    public static @Nullable List<JsonNode> values(@Nullable List<JsonNode> list) {
        return list;
    }
}
