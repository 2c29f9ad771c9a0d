package dev.chartermcp.oauth.provider;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What the provider says of a user in one exchange. The ID token comes first, and the others only fill its gaps.
 *
 * @param idToken empty if there was none, as may be at a refresh
 * @param userInfo empty if it was not read
 * @param accessToken empty likewise. It is a source of groups and roles only
 */
record UserClaims(Map<String, ?> idToken, Map<String, ?> userInfo, Map<String, ?> accessToken) {
    static final String EMAIL = "email";
    static final String EMAIL_VERIFIED = "email_verified";

    /** What may say who the user is. An address is never paired with the verdict on another. */
    Map<String, ?> identity() {
        Map<String, Object> claims = merged(userInfo, idToken);
        Object address = claims.get(EMAIL);
        claims.remove(EMAIL_VERIFIED);
        Stream.of(idToken, userInfo)
                .filter(source -> source.get(EMAIL_VERIFIED) != null && Objects.equals(source.get(EMAIL), address))
                .findFirst()
                .ifPresent(source -> claims.put(EMAIL_VERIFIED, source.get(EMAIL_VERIFIED)));
        return claims;
    }

    /** What may say which groups and roles the user has. */
    Map<String, ?> all() {
        return merged(accessToken, merged(userInfo, idToken));
    }

    boolean isEmpty() {
        return idToken.isEmpty() && userInfo.isEmpty();
    }

    private static Map<String, Object> merged(Map<?, ?> under, Map<?, ?> over) {
        Map<String, Object> claims = new HashMap<>();
        Stream.of(under, over)
                .forEach(source -> source.forEach((name, value) -> {
                    if (value != null) {
                        claims.merge(
                                String.valueOf(name),
                                value,
                                (earlier, later) -> earlier instanceof Map<?, ?> one && later instanceof Map<?, ?> other
                                        ? merged(one, other)
                                        : later);
                    }
                }));
        return claims;
    }
}
