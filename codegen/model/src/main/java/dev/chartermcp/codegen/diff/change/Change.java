package dev.chartermcp.codegen.diff.change;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One difference.
 *
 * @param subject what changed, such as {@code ignitionrag tool add_node}
 * @param flow the direction that it was judged in, if it is in a schema
 * @param path the field within that schema; empty for the whole
 */
public record Change(
        boolean breaking, String subject, @Nullable Flow flow, String path, String rule, String message) {
    /** The direction and field, such as {@code input position.x}. */
    public String where() {
        return flow == null ? path : (flow.name().toLowerCase(Locale.ROOT) + " " + path).strip();
    }
}
