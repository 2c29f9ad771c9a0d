package dev.chartermcp.core.probe;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Unguessable;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.schema.SchemaCheck;
import dev.chartermcp.common.schema.SchemaProblem;
import dev.chartermcp.core.backend.Backend;
import dev.chartermcp.core.backend.BackendReply;
import dev.chartermcp.core.backend.BackendRequest;
import dev.chartermcp.core.backend.Sender;
import dev.chartermcp.core.probe.Finding.Verdict;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.ErrorShape;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.PatternMatchUtils;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** Sends each operation that only reads, once, and holds the reply against the OpenAPI. */
public final class BackendProbe {

    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final int MAX_PROBLEMS_SHOWN = 3;

    private final CatalogueSettings settings;
    private final Catalogue catalogue;
    private final Backend backend;
    private final Caller caller;
    private final KnownIds ids = new KnownIds();
    private final TrialRequests requests;

    public BackendProbe(CatalogueSettings settings, Backend backend, Caller caller) {
        this.settings = settings;
        this.catalogue = settings.contract();
        this.backend = backend;
        this.caller = caller;
        this.requests = new TrialRequests(catalogue, ids);
    }

    /** Lists go first, since they supply the ids. */
    public Stream<Finding> run() {
        return catalogue.backend().operations().stream()
                .sorted(Comparator.comparing(
                                (Operation operation) -> operation.path().contains("{"))
                        .thenComparing(operation -> operation.path().endsWith("}")))
                .map(this::probe);
    }

    private Finding probe(Operation operation) {
        BackendContract.KeyCheck keys = catalogue.backend().keys();
        try {
            if (settings.actAs() instanceof ActAs.OwnKey own
                    && own.check().equals(operation.id())
                    && !backend.isFailure(send(
                            BackendRequest.of(operation, null), Sender.checking(Unguessable.hex(20), Trace.start())))) {
                return new Finding(
                        operation, Verdict.FAILED, "It accepted a made-up key, so nobody would be admitted.");
            }
            if (keys != null && settings.backendChecksKeys() && keys.operation().equals(operation.id())) {
                return judgeKeyCheck(keys, operation, send(TrialRequests.madeUpKey(operation, keys), (Caller) null));
            }
            return requests.onlyReads(operation)
                    ? judge(operation, send(requests.read(operation), caller))
                    : new Finding(operation, Verdict.NOT_TRIED, "It may write.");
        } catch (ToolException noReply) {
            return new Finding(operation, Verdict.FAILED, requireNonNull(noReply.getMessage()));
        }
    }

    private BackendReply send(BackendRequest request, @Nullable Caller sender) {
        return send(request, new Sender(sender, Trace.start(), Account.unlimited(), false));
    }

    private BackendReply send(BackendRequest request, Sender sender) {
        return requireNonNull(backend.exchange(request, sender)
                .timeout(
                        TIMEOUT,
                        Mono.error(() -> new ToolException("BACKEND_TIMEOUT", "It did not answer in time.", "")))
                .block());
    }

    private Finding judgeKeyCheck(BackendContract.KeyCheck keys, Operation operation, BackendReply reply) {
        boolean refusesTheKey = reply.status() == 401
                && backend.codeOf(reply.jsonIfAny())
                        .filter(code ->
                                PatternMatchUtils.simpleMatch(keys.codes().serverKey(), code))
                        .isEmpty();
        return refusesTheKey ? shape(operation, reply, "It refused a made-up key.") : judge(operation, reply);
    }

    private Finding judge(Operation operation, BackendReply reply) {
        if (!backend.isFailure(reply)) {
            ids.learn(operation, reply.jsonIfAny());
            boolean emptyList = reply.jsonIfAny().isArray() && reply.jsonIfAny().isEmpty();
            return shape(operation, reply, emptyList ? "The list was empty, so its items went unchecked." : "");
        }
        String code = backend.errorOf(reply).code();
        boolean asksForSomething = !operation.parameters().isEmpty();
        if (code.equals(BackendException.ROUTE_MISSING)
                || reply.status() == 405
                || (reply.status() == 404 && !asksForSomething && !differsFromAnUnknownRoute(reply))) {
            return new Finding(operation, Verdict.MISSING, "HTTP " + reply.status() + ".");
        }
        if (reply.status() == 404) {
            return new Finding(operation, Verdict.MATCHING, "With nothing to read, only its 404 was seen.");
        }
        if ((reply.status() == 400 || reply.status() == 422) && requests.guesses(operation)) {
            return new Finding(
                    operation, Verdict.NOT_TRIED, "It refused made-up values with HTTP " + reply.status() + ".");
        }
        if (reply.status() / 100 == 3 && operation.replies().stream().anyMatch(one -> one.status() == reply.status())) {
            return new Finding(operation, Verdict.MATCHING, "It redirects, as described.");
        }
        String setting = settings.actAs().usesUsersCredential()
                ? Catalogue.settingPrefix(catalogue.name()) + "API_KEY"
                : catalogue.backend().credentialSetting();
        String hint = reply.status() == 401 ? " Check " + setting + "." : "";
        return new Finding(operation, Verdict.FAILED, "HTTP %d %s.%s".formatted(reply.status(), code, hint));
    }

    /** Where every 404 counts as an absence, one that is laid out unlike that of a made-up path comes from a route. */
    private boolean differsFromAnUnknownRoute(BackendReply reply) {
        return catalogue.backend().errors().notFound() == ErrorShape.NotFound.ANY
                && reply.jsonIfAny().isObject()
                && !fieldsOf(reply).equals(fieldsOf(send(TrialRequests.unknownRoute(), caller)));
    }

    private static Set<String> fieldsOf(BackendReply reply) {
        return Set.copyOf(reply.jsonIfAny().propertyNames());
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
                declared.schema() == null || !MediaTypes.isJson(requireNonNullElse(declared.mediaType(), ""))
                        ? List.of()
                        : problems(declared.schema(), reply);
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
}
