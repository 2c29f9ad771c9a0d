package dev.chartermcp.core.auth;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.backend.BackendReply;
import dev.chartermcp.core.backend.BackendRequest;
import dev.chartermcp.core.backend.Sender;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Pointer;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.util.UriUtils;
import reactor.core.publisher.Mono;

/** Checks a user's own key by making one read with it. That proves nothing unless the same read refuses a made-up key. */
@Component
final class OwnKeyCheck {

    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final Duration SOUND_FOR = Duration.ofMinutes(5);
    private static final Duration UNSOUND_FOR = Duration.ofSeconds(10);
    private static final Logger log = LoggerFactory.getLogger(OwnKeyCheck.class);

    /** What the read said to a key. Where a 2xx reports a failure, only its {@code words} say which. */
    private record Verdict(boolean accepted, int status, String words) {}

    private final AsyncCache<ServedCatalogue, Verdict> onMadeUpKeys;

    OwnKeyCheck(Clock clock) {
        onMadeUpKeys = SharedChecks.cache(clock)
                .weakKeys()
                .expireAfter(Expiry.creating(
                        (ServedCatalogue catalogue, Verdict verdict) -> verdict.accepted() ? UNSOUND_FOR : SOUND_FOR))
                .buildAsync();
    }

    /** The key's owner, or a {@link RequestRefusedException}. */
    Mono<Caller> owner(String key, ServedCatalogue catalogue, Trace trace) {
        return SharedChecks.once(onMadeUpKeys, catalogue, () -> tryMadeUpKey(catalogue, trace))
                .flatMap(madeUp -> madeUp.accepted()
                        ? Mono.error(
                                RequestRefusedException.unavailable(
                                        "Keys cannot be checked, since the operation that should check them accepts any. Tell the operator."))
                        : read(key, catalogue, trace).map(reply -> judge(reply, madeUp, key, catalogue)))
                .timeout(TIMEOUT)
                .onErrorMap(failure -> !(failure instanceof RequestRefusedException), outage -> KeyIssuer.cannotTell());
    }

    private static Mono<Verdict> tryMadeUpKey(ServedCatalogue catalogue, Trace trace) {
        return read(Unguessable.hex(20), catalogue, trace).timeout(TIMEOUT).map(reply -> {
            if (reply.status() >= 500 || reply.status() == 429) {
                throw noVerdict(reply, catalogue);
            }
            Verdict verdict = verdictOf(reply, catalogue);
            if (verdict.accepted()) {
                log.error(
                        "Nobody is admitted to {}: {} accepted a made-up key. Set {}KEY_CHECK to a read that needs a good one.",
                        catalogue.name(),
                        settingsOf(catalogue).check(),
                        Catalogue.settingPrefix(catalogue.name()));
            }
            return verdict;
        });
    }

    /** A 401 ends the user's grants, so only that status counts as one, or the very refusal that a made-up key gets. */
    private static Caller judge(BackendReply reply, Verdict madeUp, String key, ServedCatalogue catalogue) {
        Verdict verdict = verdictOf(reply, catalogue);
        if (verdict.accepted()) {
            String user = userIn(reply, key, catalogue);
            return new Caller(
                    catalogue.name(),
                    catalogue.contract().hasOrganizations() ? user : null,
                    user,
                    Caller.ScopeType.USER,
                    Scope.ALL);
        }
        boolean isRefusal = reply.status() == 403 || reply.succeeded();
        if (reply.status() == 401 || (isRefusal && verdict.equals(madeUp))) {
            throw RequestRefusedException.invalidKey();
        }
        throw isRefusal
                ? new RequestRefusedException(
                        403,
                        "ACCESS_DENIED",
                        "%s does not let this key call %s, by which it is checked. Give the key that permission."
                                .formatted(
                                        catalogue.contract().title(),
                                        settingsOf(catalogue).check()))
                : noVerdict(reply, catalogue);
    }

    private static String userIn(BackendReply reply, String key, ServedCatalogue catalogue) {
        String byHash = "key-" + Digests.sha256(key).substring(0, 32);
        Pointer place = settingsOf(catalogue).user();
        if (place == null) {
            return byHash;
        }
        String name = place.idIn(reply.jsonIfAny());
        String id =
                Caller.isValidId(name) && !name.contains("%") ? name : UriUtils.encode(name, StandardCharsets.UTF_8);
        if (Caller.isValidId(id) && !name.contains(key)) {
            return id;
        }
        log.warn(
                "The reply of {} names no user at {}, so the key's hash stands for one.",
                settingsOf(catalogue).check(),
                place);
        return byHash;
    }

    private static Mono<BackendReply> read(String key, ServedCatalogue catalogue, Trace trace) {
        Operation operation =
                catalogue.contract().backend().operation(settingsOf(catalogue).check());
        return catalogue.backend().exchange(BackendRequest.of(operation, null), Sender.checking(key, trace));
    }

    private static Verdict verdictOf(BackendReply reply, ServedCatalogue catalogue) {
        boolean accepted = !catalogue.backend().isFailure(reply);
        return new Verdict(
                accepted, reply.status(), reply.succeeded() && !accepted ? Digests.sha256(reply.text()) : "");
    }

    private static RequestRefusedException noVerdict(BackendReply reply, ServedCatalogue catalogue) {
        log.warn(
                "A key for {} could not be checked: {} answered HTTP {}.",
                catalogue.name(),
                settingsOf(catalogue).check(),
                reply.status());
        return KeyIssuer.cannotTell();
    }

    private static ActAs.OwnKey settingsOf(ServedCatalogue catalogue) {
        return (ActAs.OwnKey) catalogue.settings().actAs();
    }
}
