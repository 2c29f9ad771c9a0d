package dev.chartermcp.oauth;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtClaimNames;

/**
 * One thing that must hold of a token, with what the log says if it does not.
 *
 * @param found the value of the token's that was judged
 */
public record TokenCheck(String name, Predicate<Jwt> holds, Object expected, Function<Jwt, @Nullable Object> found) {

    /** One of the token's audiences is among {@code accepted}. */
    public static TokenCheck audience(List<String> accepted) {
        return new TokenCheck(
                "audience", jwt -> audiencesOf(jwt).anyMatch(accepted::contains), accepted, Jwt::getAudience);
    }

    /** The decoder has made a list of the claim, which {@link Jwt#getAudience} would convert again on each request. */
    public static Stream<String> audiencesOf(Jwt jwt) {
        return jwt.getClaims().get(JwtClaimNames.AUD) instanceof Collection<?> all
                ? all.stream().map(String::valueOf)
                : Stream.empty();
    }
}
