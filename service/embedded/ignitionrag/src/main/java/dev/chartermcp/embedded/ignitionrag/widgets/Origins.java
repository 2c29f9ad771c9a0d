package dev.chartermcp.embedded.ignitionrag.widgets;

import dev.chartermcp.api.ignitionrag.model.Widget;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.stored.Lists;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The sites that may embed a widget. */
final class Origins {
    private static final String ANY = "*";

    private Origins() {}

    /** The origin as a browser would send it. */
    static String normalise(String typed) {
        String origin = typed.strip()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("/$", "")
                .replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
        if (!origin.equals(ANY) && !origin.matches("https?://([a-z0-9._-]+|\\[[0-9a-f:]+])(:\\d{1,5})?")) {
            throw ApiException.invalid(
                    "Each of allowedOrigins must be a scheme and a host with no path, such as https://example.com, or *.");
        }
        return origin;
    }

    /** A request with no origin comes from no web page, and could have claimed any. */
    static boolean allow(Widget widget, @Nullable String origin) {
        List<String> allowed = Lists.orEmpty(widget.getAllowedOrigins());
        return origin == null || allowed.contains(ANY) || allowed.contains(origin);
    }
}
