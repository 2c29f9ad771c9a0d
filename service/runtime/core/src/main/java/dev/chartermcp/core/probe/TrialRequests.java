package dev.chartermcp.core.probe;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.backend.BackendRequest;
import dev.chartermcp.core.backend.RequestWriter;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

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

    /** A stream is asked for with an id that does not exist, as a real one might never end. */
    BackendRequest read(Operation operation) {
        RequestWriter.Draft draft = new RequestWriter(operation).draft();
        if (isStream(operation)) {
            draft.put(Place.HEADER, "Accept", StringNode.valueOf("text/event-stream"));
        }
        for (Operation.Parameter parameter : operation.parameters()) {
            if (parameter.in().equals("path")) {
                String id = ids.idFor(operation, parameter.name())
                        .filter(known -> !isStream(operation))
                        .orElse(NO_SUCH_ID);
                draft.put(Place.PATH, parameter.name(), StringNode.valueOf(id));
            } else if (parameter.in().equals("query")) {
                queryValue(operation, parameter)
                        .ifPresent(value -> draft.put(Place.QUERY, parameter.name(), StringNode.valueOf(value)));
            }
        }
        return draft.finish(/* isRead= */ true, Account.unlimited());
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
