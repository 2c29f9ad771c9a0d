package dev.chartermcp.core.backend;

import dev.chartermcp.common.Json;
import io.netty.handler.codec.DateFormatter;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.Date;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * How long a backend asks to be left alone.
 *
 * @param value seconds, or an HTTP date
 */
record RetryAfter(JsonNode value) {
    /** Empty if the reply has no such header, or a malformed one. */
    static Optional<RetryAfter> of(BackendReply reply) {
        String given = reply.headers().get(HttpHeaderNames.RETRY_AFTER, "").strip();
        if (given.matches("\\d{1,9}(\\.\\d{1,9})?")) {
            return Optional.of(new RetryAfter(Json.object().numberNode((int) Math.ceil(Double.parseDouble(given)))));
        }
        Date date = given.length() > 64 ? null : DateFormatter.parseHttpDate(given);
        return Optional.ofNullable(date)
                .map(until -> new RetryAfter(Json.object().stringNode(DateFormatter.format(until))));
    }

    String advice() {
        return value.isNumber()
                ? "The backend asks for a wait of %s seconds before the next try.".formatted(value.asString())
                : "The backend asks for a wait until %s before the next try.".formatted(value.asString());
    }
}
