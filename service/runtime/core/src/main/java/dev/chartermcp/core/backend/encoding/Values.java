package dev.chartermcp.core.backend.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.MediaTypes;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A single value as text. */
final class Values {
    /** Written out, {@code 1e999999999} would take a gigabyte. A double needs under 400 places. */
    private static final int MAX_PLACES = 1_000;

    private Values() {}

    /** A number has every digit and no exponent. No style has a form for a list or an object here, so that is JSON. */
    static String text(String name, JsonNode value) {
        if (value.isString()) {
            return value.stringValue();
        }
        if (!value.isNumber()) {
            return value.toString();
        }
        if (value.isIntegralNumber()) {
            return value.asString();
        }
        BigDecimal number = value.decimalValueOpt().orElseThrow(() -> refusal(name + " is not a finite number."));
        if (Math.abs((long) number.scale()) > MAX_PLACES) {
            throw refusal("%s has more than %d digits when it is written out.".formatted(name, MAX_PLACES));
        }
        return number.toPlainString();
    }

    static String textAs(@Nullable String mediaType, String name, JsonNode value) {
        return mediaType != null && MediaTypes.isJson(mediaType) ? value.toString() : text(name, value);
    }

    /** Java would put a question mark for half of a surrogate pair, which JSON can hold and UTF-8 cannot. */
    static void requireWhole(String text) {
        if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw refusal("A text holds half of a surrogate pair, which cannot be sent as UTF-8.");
        }
    }

    static byte[] utf8(String text) {
        requireWhole(text);
        return text.getBytes(UTF_8);
    }

    static boolean isPrintableAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }

    static ToolException refusal(String message) {
        return new ToolException("INVALID_ARGUMENTS", message, "Nothing was sent. Correct it and call again.");
    }
}
