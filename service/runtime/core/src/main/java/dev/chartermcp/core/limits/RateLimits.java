package dev.chartermcp.core.limits;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.net.Ready;
import dev.chartermcp.core.settings.LimitSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.Tool;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Counts what an identified caller sends, whatever the credential. A message or request may be counted before its
 * {@code Mono} is subscribed to. */
@Component
public final class RateLimits {
    private final Buckets buckets;
    private final Buckets thisInstance = new LocalBuckets();
    private final LimitSettings.Limit tokenRequests;

    RateLimits(Buckets buckets, Settings settings) {
        this.buckets = buckets;
        this.tokenRequests = settings.catalogues().get(0).limits().caller();
    }

    /** Counts a message, or one more member of a batch, whatever it turns out to hold. */
    public Mono<Void> admitMessage(Caller caller, LimitSettings limits) {
        return buckets.requireNow(nameOf(caller), limits.caller(), "requests");
    }

    /** The global limit comes last, so that a caller over its own limit uses up none of the others' share. */
    public Mono<Void> admitRequest(Caller caller, LimitSettings limits, @Nullable Tool tool) {
        return Ready.then(
                admitCall(caller, limits, tool),
                () -> limits.global() == null
                        ? Mono.empty()
                        : thisInstance.requireNow(caller.catalogue(), limits.global(), "requests from all users"));
    }

    private Mono<Void> admitCall(Caller caller, LimitSettings limits, @Nullable Tool tool) {
        if (tool != null && tool.ai() && limits.ai() != null) {
            return buckets.requireNow(nameOf(caller) + "\nAI", limits.ai(), "calls to AI tools");
        }
        return tool == null || limits.tool() == null
                ? Mono.empty()
                : buckets.requireNow(nameOf(caller) + "\n" + tool.name(), limits.tool(), "calls to one tool");
    }

    /** Each new token is stored, so even a good client may not ask without end. */
    public Mono<Void> admitTokenRequest(Caller caller) {
        return buckets.require(nameOf(caller) + "\nnew tokens", tokenRequests, "token requests");
    }

    /** No id holds a line break, so two callers never share a name. */
    static String nameOf(Caller caller) {
        return caller.catalogue() + "\n" + requireNonNullElse(caller.organizationId(), "") + "\n"
                + requireNonNullElse(caller.userId(), "");
    }
}
