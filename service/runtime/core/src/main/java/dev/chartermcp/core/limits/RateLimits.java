package dev.chartermcp.core.limits;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.core.settings.LimitSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.Tool;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Counts what an identified caller sends, whatever the credential. */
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
        return buckets.require(nameOf(caller), limits.caller(), "requests");
    }

    /** The global limit comes last, so that a caller over its own limit uses up none of the others' share. */
    public Mono<Void> admitRequest(Caller caller, LimitSettings limits, @Nullable Tool tool) {
        Mono<Void> global = limits.global() == null
                ? Mono.empty()
                : thisInstance.require(caller.catalogue(), limits.global(), "requests from all users");
        if (tool != null && tool.ai() && limits.ai() != null) {
            return buckets.require(nameOf(caller) + "\nAI", limits.ai(), "calls to AI tools")
                    .then(global);
        }
        if (tool != null && limits.tool() != null) {
            return buckets.require(nameOf(caller) + "\n" + tool.name(), limits.tool(), "calls to one tool")
                    .then(global);
        }
        return global;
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
