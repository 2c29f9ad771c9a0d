package dev.chartermcp.catalogues.miadi.memory;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.budget.MeteredJson;
import dev.chartermcp.spi.Caller;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The real backend keeps sessions among the keys, under names that it does not publish. Only their shape tells. */
final class SessionValues {
    private static final String PERSONA = "activePersona";

    private static final MeteredJson.Limits LIMITS = new MeteredJson.Limits(64, 100_000);

    private SessionValues() {}

    /** Whether a value, or the JSON text in it, holds a session of someone other than {@code caller}. */
    static boolean holdsAnothers(@Nullable JsonNode value, Caller caller) {
        if (value == null) {
            return false;
        }
        if (value.isString()) {
            return value.stringValue().contains(PERSONA) && textHoldsAnothers(value.stringValue(), caller);
        }
        for (JsonNode part : value) {
            if (holdsAnothers(part, caller)) {
                return true;
            }
        }
        return isAnothers(value, caller);
    }

    private static boolean isAnothers(JsonNode value, Caller caller) {
        return value.has(PERSONA)
                && value.has("currentMode")
                && value.hasNonNull("userId")
                && !value.get("userId").asString("").equals(caller.userId());
    }

    private static boolean textHoldsAnothers(String text, Caller caller) {
        try {
            return holdsAnothers(new MeteredJson(LIMITS, Account.unlimited()).read(text), caller);
        } catch (MeteredJson.LimitException tooLargeToTell) {
            return true;
        } catch (JacksonException | NumberFormatException plainText) {
            return false;
        }
    }
}
