package dev.chartermcp.core.settings;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.spi.contract.Catalogue;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A catalogue's rate limits. An absent one is not applied.
 *
 * @param global for all callers together, on this instance
 * @param tool for one caller and one tool, unless {@code ai} limits that
 * @param ai for one caller and all AI tools together
 */
public record LimitSettings(
        Limit caller,
        @Nullable Limit global,
        @Nullable Limit tool,
        @Nullable Limit ai) {
    /** One a nanosecond over the shortest window is the most that a token bucket can count. */
    public static final int MAX_REQUESTS = 1_000_000_000;

    /** The properties with which no test meets a limit. */
    public static final Map<String, Object> NO_LIMITS = Map.of(
            "charter.rate-limit.max", MAX_REQUESTS,
            "charter.rate-limit.global", 0,
            "charter.rate-limit.tool", 0,
            "charter.rate-limit.ai", 0);

    public record Limit(int requests, Duration window) {}

    static LimitSettings of(CharterProperties.RateLimit given, Catalogue.Defaults defaults) {
        return new LimitSettings(
                new Limit(given.max(), given.window()),
                perMinute(given.global(), defaults.rateLimitGlobal()),
                perMinute(given.tool(), defaults.rateLimitTool()),
                perMinute(given.ai(), defaults.rateLimitAi()));
    }

    private static @Nullable Limit perMinute(@Nullable Integer given, int fallback) {
        int requests = requireNonNullElse(given, fallback);
        return requests == 0 ? null : new Limit(requests, Duration.ofMinutes(1));
    }
}
