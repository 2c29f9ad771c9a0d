package dev.chartermcp.spi.contract;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * How a backend says that a request failed.
 *
 * @param message the texts that make up an error's message. A reply without the first is not the backend's own error
 * @param code where its code may be, in order of preference
 * @param details an object whose fields are shown beside the reply's other fields
 * @param foreign fields that only a web framework's own error has, such as its answer to an unknown route
 * @param failures values by which a 2xx says that it failed
 * @param hints what a model should do next, by error code
 */
public record ErrorShape(
        List<Pointer> message,
        List<Pointer> code,
        Pointer details,
        List<Pointer> foreign,
        List<Failure> failures,
        Map<String, String> hints) {

    /** A reply has failed if it has {@code value} at {@code pointer}. */
    public record Failure(Pointer pointer, JsonNode value) {}
}
