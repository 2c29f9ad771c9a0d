package dev.chartermcp.server.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.SchemaCheck;
import dev.chartermcp.common.SchemaProblem;
import dev.chartermcp.server.backend.Backend;
import dev.chartermcp.server.backend.BackendErrors;
import dev.chartermcp.server.backend.BackendReply;
import dev.chartermcp.server.backend.BackendRequest;
import dev.chartermcp.server.backend.Sender;
import dev.chartermcp.server.observe.Trace;
import dev.chartermcp.server.probe.Finding.Verdict;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Tool;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Sends each operation that only reads, once, and holds the reply against the OpenAPI. */
final class BackendProbe {

    /** Shaped as a UUID, since a backend may refuse any other id before it looks for it. */
    private static final String NO_SUCH_ID = "00000000-0000-4000-8000-000000000000";

    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final int MAX_PROBLEMS_SHOWN = 3;

    private final Catalogue catalogue;
    private final Backend backend;
    private final Caller caller;
    private final KnownIds ids = new KnownIds();

    BackendProbe(Catalogue catalogue, Backend backend, Caller caller) {
        this.catalogue = catalogue;
        this.backend = backend;
        this.caller = caller;
    }

    /** Lists go first, since they supply the ids. */
    Stream<Finding> run() {
        return catalogue.backend().operations().stream()
                .sorted(Comparator.comparing(
                                (Operation operation) -> operation.path().contains("{"))
                        .thenComparing(operation -> operation.path().endsWith("}")))
                .map(this::probe);
    }

    private Finding probe(Operation operation) {
        BackendContract.Keys keys = catalogue.backend().keys();
        try {
            if (keys != null && keys.operation().equals(operation.id())) {
                ObjectNode madeUp = Json.object().put("apiKey", keys.prefix() + NO_SUCH_ID);
                return judgeKeyCheck(operation, send(BackendRequest.of(operation, madeUp), null));
            }
            if (!operation.method().equals("GET") || toolsOn(operation).anyMatch(tool -> !tool.readOnly())) {
                return new Finding(operation, Verdict.NOT_TRIED, "It may write.");
            }
            Map<String, String> headers = isStream(operation) ? Map.of("Accept", "text/event-stream") : Map.of();
            return judge(operation, send(new BackendRequest("GET", target(operation), headers, null), caller));
        } catch (ToolException noReply) {
            return new Finding(operation, Verdict.FAILED, requireNonNull(noReply.getMessage()));
        }
    }

    private BackendReply send(BackendRequest request, @Nullable Caller sender) {
        return requireNonNull(backend.exchange(request, new Sender(sender, Trace.start()))
                .timeout(
                        PATIENCE,
                        Mono.error(() -> new ToolException("BACKEND_TIMEOUT", "It did not answer in time.", "")))
                .block());
    }

    private Finding judgeKeyCheck(Operation operation, BackendReply reply) {
        boolean refusesTheKey = reply.status() == 401
                && BackendErrors.codeOf(reply.jsonIfAny())
                        .filter(code -> code.contains("SERVICE"))
                        .isEmpty();
        return refusesTheKey ? shape(operation, reply, "It refused a made-up key.") : judge(operation, reply);
    }

    private Finding judge(Operation operation, BackendReply reply) {
        if (reply.succeeded()) {
            ids.learn(operation, reply.jsonIfAny());
            boolean emptyList = reply.jsonIfAny().isArray() && reply.jsonIfAny().isEmpty();
            return shape(operation, reply, emptyList ? "The list was empty, so its items went unchecked." : "");
        }
        String code = backend.errorOf(reply).code();
        boolean asksForSomething = !operation.parameters().isEmpty();
        if (code.equals("BACKEND_ROUTE_MISSING")
                || reply.status() == 405
                || (reply.status() == 404 && !asksForSomething)) {
            return new Finding(operation, Verdict.MISSING, "HTTP " + reply.status() + ".");
        }
        if (reply.status() == 404) {
            return new Finding(operation, Verdict.MATCHING, "With nothing to read, only its 404 was seen.");
        }
        String hint = reply.status() == 401 ? " Check " + catalogue.backend().credentialSetting() + "." : "";
        return new Finding(operation, Verdict.FAILED, "HTTP %d %s.%s".formatted(reply.status(), code, hint));
    }

    private static Finding shape(Operation operation, BackendReply reply, String note) {
        Operation.Reply declared = operation.replies().stream()
                .filter(one -> one.status() == reply.status())
                .findFirst()
                .orElse(null);
        if (declared == null) {
            return new Finding(
                    operation, Verdict.DIFFERENTLY_SHAPED, "HTTP " + reply.status() + " is not in the contract.");
        }
        List<String> problems =
                declared.schema() == null || isStream(operation) ? List.of() : problems(declared.schema(), reply);
        return problems.isEmpty()
                ? new Finding(operation, Verdict.MATCHING, note)
                : new Finding(operation, Verdict.DIFFERENTLY_SHAPED, String.join(" ", problems));
    }

    private static List<String> problems(JsonNode schema, BackendReply reply) {
        JsonNode body = reply.jsonIfAny();
        return body.isMissingNode()
                ? List.of("The reply is not JSON.")
                : new SchemaCheck(schema)
                        .problems(body).stream()
                                .limit(MAX_PROBLEMS_SHOWN)
                                .map(SchemaProblem::message)
                                .toList();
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
            for (Binding.Route route : requireNonNull(tool.binding()).arguments()) {
                JsonNode example = tool.examples().get(0).arguments().path(route.source());
                // An example's filter could empty a list that would have given ids.
                boolean filter =
                        !parameter.required() && operation.replies().stream().noneMatch(reply -> reply.status() == 404);
                if (route.name().equals(parameter.name()) && example.isValueNode() && !filter) {
                    return Optional.of(example.asString());
                }
            }
        }
        return parameter.required() ? Optional.of(NO_SUCH_ID) : Optional.empty();
    }

    private Stream<Tool> toolsOn(Operation operation) {
        return catalogue.tools().stream()
                .filter(tool ->
                        tool.binding() != null && tool.binding().operationId().equals(operation.id()));
    }

    private static boolean isStream(Operation operation) {
        return operation.replies().stream().anyMatch(reply -> "text/event-stream".equals(reply.mediaType()));
    }
}
