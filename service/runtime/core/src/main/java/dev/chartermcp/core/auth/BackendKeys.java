package dev.chartermcp.core.auth;

import static java.util.Objects.requireNonNull;
import static org.springframework.util.PatternMatchUtils.simpleMatch;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.backend.BackendReply;
import dev.chartermcp.core.backend.BackendRequest;
import dev.chartermcp.core.backend.Sender;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.spi.BackendException;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.BackendContract.KeyCheck;
import dev.chartermcp.spi.contract.Operation;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** Keys that the backend issued, and so alone can check. */
@Component
final class BackendKeys implements KeyIssuer {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final Logger log = LoggerFactory.getLogger(BackendKeys.class);

    @Override
    public boolean issued(String key, ServedCatalogue catalogue) {
        KeyCheck keys = catalogue.contract().backend().keys();
        return keys != null && catalogue.settings().backendChecksKeys() && key.startsWith(keys.prefix());
    }

    @Override
    public Mono<Caller> owner(String key, ServedCatalogue catalogue, Trace trace) {
        BackendContract contract = catalogue.contract().backend();
        KeyCheck check = checkOf(catalogue);
        Operation validate = contract.operation(check.operation());
        var server = Sender.server(trace);
        return catalogue
                .backend()
                .exchange(BackendRequest.of(validate, Json.object().put(check.field(), key)), server)
                .flatMap(reply -> switch (reply.status()) {
                    case 200, 201 -> Mono.just(callerOf(reply.json(), catalogue));
                    case 401, 403 -> refusalOf(reply, catalogue, server).flatMap(Mono::<Caller>error);
                    default -> Mono.<Caller>error(catalogue.backend().errorOf(reply));
                })
                .timeout(TIMEOUT)
                .onErrorMap(failure -> !(failure instanceof RequestRefusedException), outage -> KeyIssuer.cannotTell());
    }

    private static Caller callerOf(JsonNode answer, ServedCatalogue catalogue) {
        if (!answer.isObject()) {
            throw BackendException.badReply("was not an object");
        }
        KeyCheck.Reply places = checkOf(catalogue).reply();
        if (places.valid().isGivenIn(answer) && !places.valid().in(answer).booleanValue(false)) {
            throw catalogue
                    .backend()
                    .codeOf(answer)
                    .filter(code -> simpleMatch(checkOf(catalogue).codes().notEntitled(), code))
                    .map(BackendKeys::forbidden)
                    .orElseGet(RequestRefusedException::invalidKey);
        }
        String named = places.userId().idIn(answer);
        if (!catalogue.contract().hasOrganizations()) {
            if (!Caller.isValidId(named)) {
                throw noTenant();
            }
            return Caller.user(catalogue.name(), named, Scope.ALL);
        }
        String organization = places.organizationId().idIn(answer);
        // A backend that names no scope gets the narrower one.
        String scopeType = places.scopeType().isGivenIn(answer)
                ? places.scopeType().in(answer).stringValue("")
                : "user";
        boolean wholeOrganization = scopeType.equals("organization");

        String user = named.isEmpty() && wholeOrganization ? organization : named;
        if (!Caller.isValidId(organization)
                || !Caller.isValidId(user)
                || !(wholeOrganization || scopeType.equals("user"))) {
            throw noTenant();
        }
        return new Caller(
                catalogue.name(),
                organization,
                user,
                wholeOrganization ? Caller.ScopeType.ORGANIZATION : Caller.ScopeType.USER,
                Scope.ALL);
    }

    /** The request carried two keys. Unless the reply says which was refused, ours is tried alone to find out. */
    private static Mono<RequestRefusedException> refusalOf(
            BackendReply reply, ServedCatalogue catalogue, Sender server) {
        KeyCheck.Codes codes = checkOf(catalogue).codes();
        String code = catalogue.backend().codeOf(reply.jsonIfAny()).orElse("");
        if (simpleMatch(codes.notEntitled(), code)) {
            return Mono.just(forbidden(code));
        }
        RequestRefusedException theirs =
                reply.status() == 401 ? RequestRefusedException.invalidKey() : forbidden("FEATURE_NOT_AVAILABLE");
        if (simpleMatch(codes.clientKey(), code)) {
            return Mono.just(theirs);
        }
        Mono<Boolean> oursRefused = simpleMatch(codes.serverKey(), code)
                ? Mono.just(true)
                : Mono.justOrEmpty(plainRead(catalogue.contract().backend()))
                        .flatMap(read -> catalogue.backend().exchange(BackendRequest.of(read, null), server))
                        .map(probe -> {
                            if (probe.status() >= 500 || probe.status() == 429) {
                                throw catalogue.backend().errorOf(probe);
                            }
                            return probe.status() == reply.status();
                        })
                        .defaultIfEmpty(true);
        return oursRefused.map(ours -> ours ? ourKeyRefused(catalogue) : theirs);
    }

    private static Optional<Operation> plainRead(BackendContract contract) {
        return contract.operations().stream()
                .filter(operation -> operation.method().equals("GET"))
                .filter(operation -> !operation.id().equals(contract.healthOperation()))
                .filter(operation -> operation.parameters().stream().noneMatch(Operation.Parameter::required))
                .findFirst();
    }

    private static RequestRefusedException ourKeyRefused(ServedCatalogue catalogue) {
        log.error(
                "The backend refused {}; it must be the same on both sides.",
                catalogue.contract().backend().credentialSetting());
        return RequestRefusedException.unavailable(
                "The backend refused this server's credential. Your key may well be valid.");
    }

    private static KeyCheck checkOf(ServedCatalogue catalogue) {
        return requireNonNull(catalogue.contract().backend().keys());
    }

    private static RequestRefusedException noTenant() {
        return new RequestRefusedException(
                403, "NO_TENANT", "This key belongs to no organisation or user that can be served.");
    }

    private static RequestRefusedException forbidden(String code) {
        return new RequestRefusedException(403, code, "This key's plan or settings do not include MCP access.");
    }
}
