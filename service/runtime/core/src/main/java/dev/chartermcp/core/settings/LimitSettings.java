package dev.chartermcp.core.settings;

import dev.chartermcp.common.Variables;
import dev.chartermcp.spi.contract.Catalogue;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A catalogue's rate limits. An absent one is not applied.
 *
 * @param global for all callers together, on this instance
 * @param tool for one caller and one tool that is not an AI tool
 * @param ai for one caller and all AI tools together
 */
public record LimitSettings(
        Limit caller,
        @Nullable Limit global,
        @Nullable Limit tool,
        @Nullable Limit ai) {
    /** One a nanosecond over the shortest window is the most that a token bucket can count. */
    public static final int MAX_REQUESTS = 1_000_000_000;

    public record Limit(int requests, Duration window) {}

    static LimitSettings read(Variables variables, Catalogue.Defaults defaults) {
        return new LimitSettings(
                new Limit(
                        variables.integer("RATE_LIMIT_MAX", 100, 1, MAX_REQUESTS),
                        Duration.ofMillis(variables.integer("RATE_LIMIT_WINDOW", 60_000, 1_000, 86_400_000))),
                perMinute(variables, "RATE_LIMIT_GLOBAL", defaults.rateLimitGlobal()),
                perMinute(variables, "RATE_LIMIT_TOOL", defaults.rateLimitTool()),
                perMinute(variables, "RATE_LIMIT_AI", defaults.rateLimitAi()));
    }

    private static @Nullable Limit perMinute(Variables variables, String name, int fallback) {
        int requests = variables.integer(name, fallback, 0, MAX_REQUESTS);
        return requests == 0 ? null : new Limit(requests, Duration.ofMinutes(1));
    }
}
