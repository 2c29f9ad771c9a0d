package dev.chartermcp.core.call;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.backend.Backend;
import dev.chartermcp.core.backend.BackendRequest;
import dev.chartermcp.core.backend.RequestWriter;
import dev.chartermcp.core.backend.encoding.BodyWriter;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** A tool that is one backend operation. It works on JSON throughout, so fields that the contract lacks survive. */
final class BoundAction implements ToolAction {
    private final Binding binding;
    private final RequestWriter writer;
    private final ReplySecrets secrets;
    private final boolean mayBeEmpty;
    private final boolean sendsObject;
    private final boolean isRead;

    BoundAction(Binding binding, Operation operation, boolean readOnly) {
        // Some GETs consume what they return.
        this.isRead = readOnly && operation.method().equals("GET");
        this.binding = binding;
        this.writer = new RequestWriter(operation);
        this.secrets = new ReplySecrets(operation);
        this.mayBeEmpty =
                operation.replies().stream().anyMatch(reply -> reply.status() < 300 && reply.schema() == null);
        Operation.Body body = operation.body();
        this.sendsObject = body != null
                && MediaTypes.isJson(body.mediaType())
                && BodyWriter.hasFields(body)
                && body.schema().path("required").isEmpty();
    }

    @Override
    public Mono<JsonNode> run(ObjectNode arguments, CallContext context) {
        Backend backend = context.catalogue().backend();
        BackendRequest request = request(arguments, context);
        return backend.call(request, context.sender()).map(reply -> {
            JsonNode body = mayBeEmpty && reply.isEmpty() ? Json.object() : reply.json();
            return result(secrets.remove(body), arguments);
        });
    }

    private BackendRequest request(ObjectNode arguments, CallContext context) {
        RequestWriter.Draft draft = writer.draft();
        if (sendsObject) {
            draft.put(Place.WHOLE_BODY, "", Json.object());
        }
        for (Binding.Route route : binding.arguments()) {
            if (arguments.has(route.source())) {
                draft.put(route.place(), route.name(), arguments.get(route.source()));
            }
        }
        for (Binding.Route route : binding.callerFields()) {
            String id = CallerCheck.partOf(context.caller(), route.source());
            draft.put(route.place(), route.name(), StringNode.valueOf(requireNonNull(id, route.source())));
        }
        return draft.finish(isRead, context.sender().account());
    }

    private JsonNode result(JsonNode reply, ObjectNode arguments) {
        JsonNode result = binding.wrap() == null ? reply : Json.object().set(binding.wrap(), reply);
        if (result instanceof ObjectNode object) {
            binding.copy().forEach((name, source) -> {
                JsonNode replied = source.startsWith("/") ? reply.at(source) : reply.path(source);
                JsonNode value = replied.isMissingNode() ? arguments.get(source) : replied;
                if (value != null) {
                    object.set(name, value);
                }
            });
            binding.constants().forEach((name, value) -> object.set(name, value.deepCopy()));
        }
        return result;
    }
}
