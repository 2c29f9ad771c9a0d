package dev.chartermcp.spi.contract;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * How a tool's arguments become one backend request, and its reply the result.
 *
 * @param arguments where each argument goes
 * @param callerFields request fields filled from the caller; their source is {@code userId} or {@code organizationId}
 * @param fixed request fields that always have one value
 * @param select what to keep of the reply
 * @param wrap the result property that holds the reply, if the reply is not the result itself
 * @param copy result properties to fill, each from the reply's property of that name or JSON pointer, else from the argument
 * @param constants result properties with a fixed value, for a reply that has no body
 */
public record Binding(
        String operationId,
        List<Route> arguments,
        List<Route> callerFields,
        List<Fixed> fixed,
        Selection select,
        @Nullable String wrap,
        Map<String, String> copy,
        Map<String, JsonNode> constants) {

    /** Sends the value called {@code source} as the request's {@code name}. */
    public record Route(String source, Place place, String name) {}

    /** Sends {@code value} as the request's {@code name}. A null parameter is never sent. */
    public record Fixed(Place place, String name, JsonNode value) {
        public boolean fills(Place where, String called) {
            return place == where && name.equals(called);
        }
    }

    public enum Place {
        PATH,
        QUERY,
        HEADER,
        COOKIE,
        BODY_FIELD,
        WHOLE_BODY
    }
}
