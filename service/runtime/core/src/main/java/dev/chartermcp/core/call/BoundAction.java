package dev.chartermcp.core.call;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.backend.Backend;
import dev.chartermcp.core.backend.BackendRequest;
import dev.chartermcp.core.backend.Redirects;
import dev.chartermcp.core.backend.RequestWriter;
import dev.chartermcp.core.backend.encoding.BodyWriter;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.util.Set;
import java.util.stream.Collectors;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** A tool that is one backend operation. It works on JSON throughout, so fields that the contract lacks survive. */
final class BoundAction implements ToolAction {
    private final Binding binding;
    private final RequestWriter writer;
    private final ReplyReader reader;
    private final boolean sendsObject;
    private final boolean isRead;

    /** The statuses by which the operation answers with a place, as a download does, or says that nothing has changed. */
    private final Set<Integer> answersWithoutBody;

    BoundAction(Tool tool, Binding binding, Operation operation) {
        // Some GETs consume what they return.
        isRead = tool.readOnly() && operation.method().equals("GET");
        this.binding = binding;
        writer = new RequestWriter(operation);
        reader = new ReplyReader(tool, binding, operation);
        Operation.Body body = operation.body();
        sendsObject = body != null
                && MediaTypes.isJson(body.mediaType())
                && BodyWriter.hasFields(body)
                && body.schema().path("required").isEmpty();
        boolean onlyRedirects = operation.replies().stream().noneMatch(reply -> reply.status() / 100 == 2);
        answersWithoutBody = operation.replies().stream()
                .map(Operation.Reply::status)
                .filter(status -> status / 100 == 3 && reader.canDoWithoutBody())
                .filter(status -> onlyRedirects || (status >= 302 && status <= 304) || (status == 307 && isRead))
                .collect(Collectors.toUnmodifiableSet());
    }

    @Override
    public Mono<JsonNode> run(ObjectNode arguments, CallContext context) {
        Backend backend = context.catalogue().backend();
        BackendRequest request = request(arguments, context);
        Mono<JsonNode> result = backend.call(request, context.sender())
                .map(reply -> reader.read(reply, request, arguments, backend.secretsOf(context.sender())));
        if (!binding.select().keepsAll()) {
            result = result.onErrorMap(BackendException.class, BoundAction::withoutData);
        }
        return answersWithoutBody.isEmpty()
                ? result
                : result.onErrorResume(
                        BackendException.class,
                        refusal -> answersWithoutBody.contains(refusal.status())
                                ? Mono.just(reader.withoutBody(headersOf(refusal), arguments))
                                : Mono.error(refusal));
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
        for (Binding.Fixed fixed : binding.fixed()) {
            if (fixed.place() == Place.BODY_FIELD) {
                refuseInBody(fixed.name(), arguments);
            }
            draft.put(fixed.place(), fixed.name(), fixed.value());
        }
        return draft.finish(isRead, context.sender().account());
    }

    /** A whole body may be open to any field, and some backends read a field's name in any case. */
    private void refuseInBody(String fixed, ObjectNode arguments) {
        for (Binding.Route route : binding.arguments()) {
            JsonNode body = arguments.path(route.source());
            if (route.place() == Place.WHOLE_BODY
                    && body.propertyNames().stream().anyMatch(fixed::equalsIgnoreCase)) {
                throw new ToolException(
                        "INVALID_ARGUMENTS",
                        "%s.%s is set by this tool.".formatted(route.source(), fixed),
                        "Nothing was changed. Call again without it.");
            }
        }
    }

    /** A 2xx that reports a failure may bring the record too, with fields that are not selected. */
    private static BackendException withoutData(BackendException failure) {
        return failure.status() / 100 == 2
                ? new BackendException(
                        failure.status(), failure.code(), requireNonNull(failure.getMessage()), failure.hint(), null)
                : failure;
    }

    private static ObjectNode headersOf(BackendException answer) {
        ObjectNode headers = Json.object().put("Status", String.valueOf(answer.status()));
        return answer.code().equals(Redirects.NOT_FOLLOWED)
                ? headers.set("Location", requireNonNull(answer.details()).get("location"))
                : headers;
    }
}
