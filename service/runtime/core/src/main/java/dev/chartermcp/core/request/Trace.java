package dev.chartermcp.core.request;

import io.netty.util.AsciiString;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What ties one request's log lines, errors and backend calls together.
 *
 * @param traceparent the W3C trace context that the client sent, if it was well formed
 */
public record Trace(
        String requestId,
        @Nullable String traceparent,
        @Nullable String tracestate) {
    public static final AsciiString REQUEST_ID = AsciiString.cached("X-Request-Id");
    public static final AsciiString PARENT = AsciiString.cached("traceparent");
    public static final AsciiString STATE = AsciiString.cached("tracestate");

    private static final Pattern TRACEPARENT =
            Pattern.compile("00-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}");
    private static final Pattern TRACESTATE = Pattern.compile("[\\t -~]{1,512}");

    public static Trace start() {
        return new Trace(newRequestId(), null, null);
    }

    public static Trace continuing(@Nullable String traceparent, @Nullable String tracestate) {
        return start().within(traceparent, tracestate);
    }

    /** The same request in another trace. Itself, unless {@code otherParent} is well formed. */
    public Trace within(@Nullable String otherParent, @Nullable String otherState) {
        if (otherParent == null || !TRACEPARENT.matcher(otherParent).matches()) {
            return this;
        }
        // It goes into a header, and one from a message's body may hold any character.
        String state = otherState != null && TRACESTATE.matcher(otherState).matches() ? otherState.strip() : null;
        return new Trace(requestId, otherParent, state);
    }

    /** An id need only be unique, and a secure generator would make every request take its lock. */
    private static String newRequestId() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return HexFormat.of().toHexDigits(random.nextLong()) + HexFormat.of().toHexDigits(random.nextLong());
    }
}
