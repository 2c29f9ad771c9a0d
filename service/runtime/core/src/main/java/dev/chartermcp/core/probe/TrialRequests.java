package dev.chartermcp.core.probe;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.backend.BackendRequest;
import dev.chartermcp.core.backend.RequestWriter;
import dev.chartermcp.core.backend.SafeReads;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.List;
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

    static BackendRequest unknownRoute() {
        return BackendRequest.of(
                new Operation("", "GET", "/" + NO_SUCH_ID, List.of(), null, List.of(), List.of(), List.of()), null);
    }

    boolean onlyReads(Operation operation) {
        return SafeReads.of(operation, catalogue) != SafeReads.NEVER;
    }

    /** A stream is asked for with an id that does not exist, as a real one might never end. */
    BackendRequest read(Operation operation) {
        RequestWriter.Draft draft = new RequestWriter(operation).draft();
        if (isStream(operation)) {
            draft.put(Place.HEADER, "Accept", StringNode.valueOf(MediaTypes.EVENT_STREAM));
        }
        for (Operation.Parameter parameter : operation.parameters()) {
            valueOf(parameter, operation).ifPresent(value -> draft.put(parameter.place(), parameter.name(), value));
        }
        return draft.finish(/* isRead= */ true, Account.unlimited());
    }

    /** Whether its request has a value that is made up, which the backend may fairly refuse. */
    boolean guesses(Operation operation) {
        return operation.parameters().stream()
                .anyMatch(parameter -> parameter.required() && parameter.supplied() == null);
    }

    private Optional<JsonNode> valueOf(Operation.Parameter parameter, Operation operation) {
        return catalogue
                .toolsOn(operation)
                .flatMap(tool -> Stream.ofNullable(tool.binding()))
                .flatMap(binding -> binding.fixed().stream())
                .filter(fixed -> fixed.fills(parameter.place(), parameter.name()))
                .map(Binding.Fixed::value)
                .findFirst()
                .or(() -> madeUpFor(parameter, operation));
    }

    private Optional<JsonNode> madeUpFor(Operation.Parameter parameter, Operation operation) {
        Optional<JsonNode> example = catalogue
                .toolsOn(operation)
                .map(tool -> tool.examples().get(0).arguments().path(argumentFor(parameter, tool)))
                .filter(value -> !value.isMissingNode() && !value.isNull())
                .findFirst();
        JsonNode noSuchId = StringNode.valueOf(NO_SUCH_ID);
        if (parameter.place() == Place.PATH) {
            return ids.idFor(operation, parameter.name())
                    .filter(known -> !isStream(operation) && !parameter.schema().has("enum"))
                    .<JsonNode>map(StringNode::valueOf)
                    .or(() -> example.filter(
                            value -> !value.isString() || parameter.schema().has("enum")))
                    .or(() -> Optional.of(noSuchId));
        }
        if (parameter.required()) {
            return parameter.supplied() == null ? example.or(() -> Optional.of(noSuchId)) : example;
        }
        // An example's filter could empty a list that would have given ids.
        return example.filter(value -> parameter.place() == Place.QUERY
                && operation.replies().stream().anyMatch(reply -> reply.status() == 404));
    }

    /** Empty if the tool has none for it. */
    private static String argumentFor(Operation.Parameter parameter, Tool tool) {
        return tool.binding() == null
                ? parameter.name()
                : tool.binding().arguments().stream()
                        .filter(route -> route.place() == parameter.place()
                                && route.name().equals(parameter.name()))
                        .map(Binding.Route::source)
                        .findFirst()
                        .orElse("");
    }

    static boolean isStream(Operation operation) {
        return operation.replies().stream().anyMatch(reply -> MediaTypes.EVENT_STREAM.equals(reply.mediaType()));
    }
}
