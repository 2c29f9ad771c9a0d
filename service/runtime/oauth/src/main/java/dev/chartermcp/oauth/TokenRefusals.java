package dev.chartermcp.oauth;

import dev.chartermcp.core.observe.EventLog;
import dev.chartermcp.core.request.Trace;
import java.time.Clock;
import java.util.Collection;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Tells the operator which check a token failed. Its sender learns only that it was refused. */
@Component
public final class TokenRefusals {
    private static final int MAX_LENGTH = 300;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

    private final EventLog events;
    private final LogLimit limit;

    TokenRefusals(EventLog events, Clock clock) {
        this.events = events;
        this.limit = new LogLimit(clock);
    }

    /** {@code found} is one value of the token's, which a stranger may have written. */
    public void log(String check, @Nullable Object expected, @Nullable Object found, Trace trace) {
        String wanted = printable(expected);
        String got = printable(found);
        if (limit.admits(check, wanted + "\n" + got)) {
            events.tokenRefused(check, wanted, got, trace);
        }
    }

    /** One short line. */
    public static String printable(@Nullable Object value) {
        String text =
                value instanceof Collection<?> several ? StringUtils.join(several, ", ") : Objects.toString(value, "");
        return text.isEmpty()
                ? "(none)"
                : UNPRINTABLE
                        .matcher(StringUtils.abbreviate(text, "…", MAX_LENGTH))
                        .replaceAll("?");
    }
}
