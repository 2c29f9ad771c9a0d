package dev.chartermcp.core.auth;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.backend.BackendReply;
import dev.chartermcp.core.backend.BackendRequest;
import dev.chartermcp.core.backend.RequestWriter;
import dev.chartermcp.core.backend.Sender;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Binding.Place;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/**
 * Who may use a catalogue that has no organisations. Its backend trusts this server with everything, so being known
 * to an identity provider is not enough. Where each user has a credential of their own, the backend decides by that.
 */
@Component
public final class UserCheck {

    private static final Duration ADMITTED_FOR = Duration.ofMinutes(5);
    private static final Duration REFUSED_FOR = Duration.ofSeconds(10);
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final ServerKeys keys;
    private final AsyncCache<String, Boolean> workingBackends;
    private final AsyncCache<List<String>, Set<Scope>> permissions;

    UserCheck(ServerKeys keys, Clock clock) {
        this.keys = keys;
        // A key's owner is kept for a minute on top of this.
        workingBackends = SharedChecks.cache(clock)
                .expireAfterWrite(ADMITTED_FOR.minusMinutes(1))
                .buildAsync();
        permissions = SharedChecks.cache(clock)
                .expireAfter(Expiry.creating(
                        (List<String> user, Set<Scope> scopes) -> scopes.isEmpty() ? REFUSED_FOR : ADMITTED_FOR))
                .buildAsync();
    }

    /** The caller with no more scopes than the user's own permission, or a 403 {@link RequestRefusedException}. */
    public Mono<Caller> admit(Caller caller, ServedCatalogue catalogue, Trace trace) {
        if (admitsEveryone(catalogue)) {
            return Mono.just(caller);
        }
        String user = requireNonNull(caller.userId());
        return SharedChecks.once(
                        permissions,
                        List.of(catalogue.name(), user),
                        () -> backendAcceptsUs(catalogue, trace).then(permissionOf(user, catalogue, trace)))
                .filter(permitted -> !permitted.isEmpty())
                .map(caller::limitedTo)
                .switchIfEmpty(Mono.error(() ->
                        new RequestRefusedException(403, "ACCESS_DENIED", "This user has not been given access.")));
    }

    /** Whether a user of an identity provider could be admitted at all. */
    public Mono<Boolean> couldAdmitAnyone(ServedCatalogue catalogue) {
        if (admitsEveryone(catalogue) || !catalogue.settings().allowedUsers().isEmpty()) {
            return Mono.just(true);
        }
        Mono<Boolean> backendVouches = askBackend("anyone", catalogue, Trace.start())
                .map(BackendReply::succeeded)
                .defaultIfEmpty(false);
        return keys.list()
                .any(key -> key.catalogue().equals(catalogue.name()))
                .filter(held -> held)
                .switchIfEmpty(backendVouches);
    }

    /** Fails with a 503 unless a read with the server's credential succeeds. */
    Mono<Boolean> backendAcceptsUs(ServedCatalogue catalogue, Trace trace) {
        BackendContract contract = catalogue.contract().backend();
        if (contract.healthOperation() == null || catalogue.settings().actAs().usesUsersCredential()) {
            return Mono.just(true);
        }
        var read = BackendRequest.of(contract.operation(contract.healthOperation()), null);
        return SharedChecks.once(
                workingBackends,
                catalogue.name(),
                () -> failingClosed(catalogue.backend().call(read, Sender.server(trace)))
                        .thenReturn(true));
    }

    private static boolean admitsEveryone(ServedCatalogue catalogue) {
        return catalogue.contract().hasOrganizations()
                || (catalogue.settings().actAs().usesUsersCredential()
                        && catalogue.settings().allowedUsers().isEmpty());
    }

    private Mono<Set<Scope>> permissionOf(String user, ServedCatalogue catalogue, Trace trace) {
        if (catalogue.settings().allowedUsers().contains(user)) {
            return Mono.just(Scope.ALL);
        }
        return keys.list()
                .filter(key ->
                        key.catalogue().equals(catalogue.name()) && key.userId().equals(user))
                .flatMapIterable(ServerKey::scopes)
                .collect(Collectors.toSet())
                .filter(scopes -> !scopes.isEmpty())
                .switchIfEmpty(askBackend(user, catalogue, trace)
                        .map(reply -> permissionIn(
                                reply, catalogue.contract().backend().userCheck())))
                .defaultIfEmpty(Set.of());
    }

    private static Mono<BackendReply> askBackend(String user, ServedCatalogue catalogue, Trace trace) {
        if (catalogue.settings().actAs().usesUsersCredential()) {
            return Mono.empty();
        }
        BackendContract.UserCheck check = catalogue.contract().backend().userCheck();
        return failingClosed(Mono.justOrEmpty(catalogue.contract().backend().findOperation(check.operation()))
                .map(operation -> new RequestWriter(operation)
                        .draft()
                        .put(Place.PATH, check.parameter(), StringNode.valueOf(user))
                        .finish(/* isRead= */ true, Account.unlimited()))
                .flatMap(request -> catalogue.backend().exchange(request, Sender.server(trace)))
                // A refusal ends the user's grants, so only a plain answer may count as one.
                .flatMap(reply -> reply.status() == 404
                                || check.allowed().in(reply.jsonIfAny()).isBoolean()
                        ? Mono.just(reply)
                        : Mono.error(catalogue.backend().errorOf(reply))));
    }

    private static Set<Scope> permissionIn(BackendReply reply, BackendContract.UserCheck check) {
        JsonNode answer = reply.jsonIfAny();
        if (!reply.succeeded() || !check.allowed().in(answer).booleanValue(false)) {
            return Set.of();
        }
        return check.permission().in(answer).stringValue("").equals(check.write()) ? Scope.ALL : Set.of(Scope.READ);
    }

    private static <T> Mono<T> failingClosed(Mono<T> request) {
        return request.timeout(TIMEOUT)
                .onErrorMap(
                        outage -> RequestRefusedException.unavailable("The backend cannot confirm access just now."));
    }
}
