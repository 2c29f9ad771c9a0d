package dev.chartermcp.core.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.backend.BackendRequest;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;

/** Makes up a request for an operation, from the ids seen so far and the tools' examples. */
record TrialRequests(Catalogue catalogue, KnownIds ids) {
    /** Shaped as a UUID, since a backend may refuse any other id before it looks for it. */
    private static final String NO_SUCH_ID = "00000000-0000-4000-8000-000000000000";

    static BackendRequest madeUpKey(Operation operation, BackendContract.KeyCheck keys) {
        return BackendRequest.of(operation, Json.object().put(keys.field(), keys.prefix() + NO_SUCH_ID));
    }

    boolean onlyReads(Operation operation) {
        return operation.method().equals("GET") && toolsOn(operation).allMatch(Tool::readOnly);
    }

    BackendRequest read(Operation operation) {
        Map<String, String> headers = isStream(operation) ? Map.of("Accept", "text/event-stream") : Map.of();
        return new BackendRequest("GET", target(operation), headers, null);
    }

    /** A stream is asked for with an id that does not exist, as a real one might never end. */
    private String target(Operation operation) {
        String path = operation.path();
        var query = new StringBuilder();
        for (Operation.Parameter parameter : operation.parameters()) {
            if (parameter.in().equals("path")) {
                String id = ids.idFor(operation, parameter.name())
                        .filter(known -> !isStream(operation))
                        .orElse(NO_SUCH_ID);
                path = path.replace("{" + parameter.name() + "}", UriUtils.encode(id, UTF_8));
            } else if (parameter.in().equals("query")) {
                queryValue(operation, parameter)
                        .ifPresent(value -> query.append(query.isEmpty() ? '?' : '&')
                                .append(UriUtils.encode(parameter.name(), UTF_8))
                                .append('=')
                                .append(UriUtils.encode(value, UTF_8)));
            }
        }
        return path + query;
    }

    /** What a tool would send, going by its first example. */
    private Optional<String> queryValue(Operation operation, Operation.Parameter parameter) {
        for (Tool tool : toolsOn(operation).toList()) {
            JsonNode example = tool.examples().get(0).arguments().path(argumentFor(parameter, tool));
            // An example's filter could empty a list that would have given ids.
            boolean filter =
                    !parameter.required() && operation.replies().stream().noneMatch(reply -> reply.status() == 404);
            if (example.isValueNode() && !filter) {
                return Optional.of(example.asString());
            }
        }
        return parameter.required() ? Optional.of(NO_SUCH_ID) : Optional.empty();
    }

    /** Empty if the tool has none for it. */
    private static String argumentFor(Operation.Parameter parameter, Tool tool) {
        return tool.binding() == null
                ? parameter.name()
                : tool.binding().arguments().stream()
                        .filter(route -> route.name().equals(parameter.name()))
                        .map(Binding.Route::source)
                        .findFirst()
                        .orElse("");
    }

    /** The tools bound to it, and those with a handler that are named after it, as one that replaces a binding is. */
    private Stream<Tool> toolsOn(Operation operation) {
        return catalogue.tools().stream()
                .filter(tool -> tool.binding() == null
                        ? lettersOf(tool.name()).endsWith(lettersOf(operation.id()))
                        : tool.binding().operationId().equals(operation.id()));
    }

    private static String lettersOf(String name) {
        return name.replaceAll("[-_.]", "").toLowerCase(Locale.ROOT);
    }

    static boolean isStream(Operation operation) {
        return operation.replies().stream().anyMatch(reply -> "text/event-stream".equals(reply.mediaType()));
    }
}
