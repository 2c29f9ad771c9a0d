package dev.chartermcp.oauth;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.core.OAuth2Error;
import org.springframework.security.oauth2.core.OAuth2ErrorCodes;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2TokenValidatorResult;
import org.springframework.security.oauth2.jwt.Jwt;

/**
 * One thing that must hold of a token, with what the log says if it does not.
 *
 * @param found the value of the token's that was judged
 */
public record TokenCheck(String name, Predicate<Jwt> holds, Object expected, Function<Jwt, @Nullable Object> found)
        implements OAuth2TokenValidator<Jwt> {

    /** One of the token's audiences is among {@code accepted}. */
    public static TokenCheck audience(List<String> accepted) {
        return new TokenCheck(
                "audience",
                jwt -> jwt.getAudience() != null
                        && jwt.getAudience().stream().map(String::valueOf).anyMatch(accepted::contains),
                accepted,
                Jwt::getAudience);
    }

    @Override
    public OAuth2TokenValidatorResult validate(Jwt token) {
        return holds.test(token)
                ? OAuth2TokenValidatorResult.success()
                : OAuth2TokenValidatorResult.failure(new OAuth2Error(OAuth2ErrorCodes.INVALID_TOKEN, name, null));
    }
}
