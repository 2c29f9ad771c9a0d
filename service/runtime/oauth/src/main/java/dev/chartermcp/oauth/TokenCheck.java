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
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.security.oauth2.jwt.JwtClaimValidator;

/**
 * One thing that must hold of a token, with what the log says if it does not.
 *
 * @param found the value of the token's that was judged
 */
public record TokenCheck(String name, Predicate<Jwt> holds, Object expected, Function<Jwt, @Nullable Object> found)
        implements OAuth2TokenValidator<Jwt> {

    /** The claim is one of {@code accepted}, or is a list that has one. */
    public static TokenCheck ofClaim(String name, String claim, List<String> accepted) {
        var validator = new JwtClaimValidator<Object>(
                claim,
                value -> value instanceof List<?> several
                        ? several.stream().anyMatch(one -> accepted.contains(String.valueOf(one)))
                        : value != null && accepted.contains(value.toString()));
        return new TokenCheck(
                name,
                jwt -> !validator.validate(jwt).hasErrors(),
                accepted,
                jwt -> jwt.getClaims().get(claim));
    }

    public static TokenCheck audience(List<String> accepted) {
        return ofClaim("audience", JwtClaimNames.AUD, accepted);
    }

    @Override
    public OAuth2TokenValidatorResult validate(Jwt token) {
        return holds.test(token)
                ? OAuth2TokenValidatorResult.success()
                : OAuth2TokenValidatorResult.failure(new OAuth2Error(OAuth2ErrorCodes.INVALID_TOKEN, name, null));
    }
}
