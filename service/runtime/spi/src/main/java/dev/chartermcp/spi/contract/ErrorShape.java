package dev.chartermcp.spi.contract;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * How a backend says that a request failed.
 *
 * @param message the texts that make up an error's message. A reply without the first is not the backend's own error.
 *     If there are none, they are found by their usual names
 * @param code where its code may be, in order of preference
 * @param details an object whose fields are shown beside the reply's other fields
 * @param foreign fields that only a web framework's own error has, such as its answer to an unknown route
 * @param failures values by which a 2xx says that it failed
 * @param hideCrashes whether to withhold what a 5xx says, unless it is the backend's own error and has a code
 * @param hints what a model should do next, by error code
 */
public record ErrorShape(
        List<Pointer> message,
        List<Pointer> code,
        Pointer details,
        List<Pointer> foreign,
        List<Failure> failures,
        NotFound notFound,
        Unauthorized unauthorized,
        boolean hideCrashes,
        Map<String, String> hints) {

    /** A reply has failed if it has {@code value} at {@code pointer}. */
    public record Failure(Pointer pointer, JsonNode value) {}

    /** Which 404 means that there is no such thing. Any other means that the route is missing. */
    public enum NotFound {
        @JsonProperty("any")
        ANY,
        @JsonProperty("own")
        OWN
    }

    /** What a 401 is. It is an outage where every route takes the same credential. */
    public enum Unauthorized {
        @JsonProperty("toolError")
        TOOL_ERROR,
        @JsonProperty("outage")
        OUTAGE
    }
}
