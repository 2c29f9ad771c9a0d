package dev.chartermcp.core.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.backend.Backend;
import dev.chartermcp.core.backend.BackendRequest;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Operation;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** A tool that is one backend operation. It works on JSON throughout, so fields that the contract lacks survive. */
final class BoundAction implements ToolAction {
    private final Binding binding;
    private final Operation operation;
    private final ReplySecrets secrets;
    private final boolean mayBeEmpty;
    private final boolean sendsObject;
    private final boolean isRead;

    BoundAction(Binding binding, Operation operation, boolean readOnly) {
        // Some GETs consume what they return.
        this.isRead = readOnly && operation.method().equals("GET");
        this.binding = binding;
        this.operation = operation;
        this.secrets = new ReplySecrets(operation);
        this.mayBeEmpty =
                operation.replies().stream().anyMatch(reply -> reply.status() < 300 && reply.schema() == null);
        this.sendsObject = operation.bodySchema() != null;
    }

    @Override
    public Mono<JsonNode> run(ObjectNode arguments, CallContext context) {
        Backend backend = context.catalogue().backend();
        BackendRequest request = request(arguments, context.caller());
        return backend.call(request, context.sender()).map(reply -> {
            JsonNode body = mayBeEmpty && reply.isEmpty() ? Json.object() : reply.json();
            return result(secrets.remove(body), arguments);
        });
    }

    private BackendRequest request(ObjectNode arguments, Caller caller) {
        var draft = new Draft();
        for (Binding.Route route : binding.arguments()) {
            if (arguments.has(route.source())) {
                draft.put(route, arguments.get(route.source()));
            }
        }
        for (Binding.Route route : binding.callerFields()) {
            String id = CallerCheck.partOf(caller, route.source());
            draft.put(route, StringNode.valueOf(requireNonNull(id, route.source())));
        }
        return new BackendRequest(operation.method(), draft.path + draft.query, draft.headers, draft.body, isRead);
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

    /** A request being filled in. Every value is encoded, so that it stays one segment or one parameter. */
    private final class Draft {
        String path = operation.path();
        final StringBuilder query = new StringBuilder();
        final Map<String, String> headers = new HashMap<>();

        @Nullable
        JsonNode body = sendsObject ? Json.object() : null;

        void put(Binding.Route route, JsonNode value) {
            switch (route.place()) {
                case PATH -> path = path.replace("{" + route.name() + "}", encoded(value));
                case QUERY ->
                    (value.isArray() ? value.valueStream() : Stream.of(value))
                            .filter(item -> !item.isNull())
                            .forEach(item -> query.append(query.isEmpty() ? '?' : '&')
                                    .append(UriUtils.encode(route.name(), UTF_8))
                                    .append('=')
                                    .append(encoded(item)));
                case HEADER -> headers.put(route.name(), headerValue(route, value));
                case BODY_FIELD -> ((ObjectNode) requireNonNull(body)).set(route.name(), value);
                case WHOLE_BODY -> body = value;
            }
        }
    }

    private static String encoded(JsonNode value) {
        return UriUtils.encode(text(value), UTF_8);
    }

    private static String headerValue(Binding.Route route, JsonNode value) {
        if (!text(value).matches("[ -~]*")) {
            throw new ToolException(
                    "INVALID_ARGUMENTS", route.source() + " must be printable ASCII.", "Correct it and call again.");
        }
        return text(value).strip();
    }

    private static String text(JsonNode value) {
        return value.isString() ? value.stringValue() : value.toString();
    }
}
