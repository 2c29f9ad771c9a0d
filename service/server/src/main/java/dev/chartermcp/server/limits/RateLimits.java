package dev.chartermcp.server.limits;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.settings.LimitSettings;
import dev.chartermcp.server.settings.Settings;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.Tool;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Counts requests by caller, whatever the credential, and only failures by address. */
@Component
public final class RateLimits {
    private final Buckets buckets;
    private final Buckets thisInstance = new LocalBuckets();
    private final LimitSettings.Limit perAddress;

    RateLimits(Buckets buckets, Settings settings) {
        this.buckets = buckets;
        this.perAddress = settings.catalogues().get(0).limits().caller();
    }

    /** The global limit comes last, so that a caller over its own limit uses up none of the others' share. */
    public Mono<Void> admit(Caller caller, LimitSettings limits, @Nullable Tool tool) {
        String name = nameOf(caller);
        Mono<Void> rest = limits.global() == null
                ? Mono.empty()
                : take(thisInstance, caller.catalogue(), limits.global(), "requests from all users", Mono.empty());
        if (tool != null && tool.ai() && limits.ai() != null) {
            rest = take(buckets, name + "\nAI", limits.ai(), "calls to AI tools", rest);
        } else if (tool != null && limits.tool() != null) {
            rest = take(buckets, name + "\n" + tool.name(), limits.tool(), "calls to one tool", rest);
        }
        return take(buckets, name, limits.caller(), "requests", rest);
    }

    /** Each new token is stored, so even a good client may not ask without end. */
    public Mono<Void> admitTokenRequest(Caller caller) {
        return take(buckets, nameOf(caller) + "\nnew tokens", perAddress, "token requests", Mono.empty());
    }

    /** Counts a failed authentication or a registration. */
    public Mono<Void> countAgainst(String address) {
        return take(buckets, "address\n" + address, perAddress, "attempts from one address", Mono.empty());
    }

    /** Fails if the address has no attempts left. */
    public Mono<Void> checkAttemptsLeft(String address) {
        return ifNoWait(
                buckets.peek("address\n" + address, perAddress), perAddress, "attempts from one address", Mono.empty());
    }

    /** No id holds a line break, so two callers never share a name. */
    static String nameOf(Caller caller) {
        return caller.catalogue() + "\n" + requireNonNullElse(caller.organizationId(), "") + "\n"
                + requireNonNullElse(caller.userId(), "");
    }

    private static Mono<Void> take(Buckets from, String name, LimitSettings.Limit limit, String what, Mono<Void> next) {
        return ifNoWait(from.take(name, limit), limit, what, next);
    }

    private static Mono<Void> ifNoWait(Mono<Duration> wait, LimitSettings.Limit limit, String what, Mono<Void> next) {
        return wait.flatMap(time -> time.isZero() ? next : refuse(limit, what, time));
    }

    private static Mono<Void> refuse(LimitSettings.Limit limit, String what, Duration wait) {
        String message = "The limit is %d %s in %d s."
                .formatted(limit.requests(), what, limit.window().toSeconds());
        return Mono.error(Denial.rateLimited(message, wait));
    }
}
