package dev.chartermcp.oauth.provider;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.oauth.TokenCheck;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.security.oauth2.jwt.Jwt;

/** Tells an access token from the others that a provider signs with the same keys, above all from an ID token. */
final class AccessTokenForm {
    private static final String ACCESS_TOKEN = "an access token";
    private static final List<String> CLIENT_CLAIMS = List.of("client_id", "azp", "appid", "cid");

    static final TokenCheck CHECK =
            new TokenCheck("type", jwt -> describe(jwt).equals(ACCESS_TOKEN), ACCESS_TOKEN, AccessTokenForm::describe);

    private AccessTokenForm() {}

    /** The client that the token was issued to. Empty if it names none. */
    static String clientOf(Map<String, ?> claims) {
        return CLIENT_CLAIMS.stream()
                .map(name -> Claims.text(claims, name))
                .filter(id -> !id.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** What the token says of itself comes first: in its header, or in Cognito's or Keycloak's claim. */
    private static String describe(Jwt jwt) {
        String media = String.valueOf(jwt.getHeaders().get("typ")).toLowerCase(Locale.ROOT);
        String use = Claims.text(jwt.getClaims(), "token_use");
        String type = Claims.text(jwt.getClaims(), "typ");
        boolean typedAsAccess = media.equals("at+jwt") || media.endsWith("/at+jwt");
        if (media.endsWith("+jwt") && !typedAsAccess) {
            return "one with typ " + media;
        }
        if (!use.isEmpty() && !use.startsWith("access")) {
            return "one with token_use " + use;
        }
        if (Set.of("id", "refresh", "offline", "logout").contains(type.toLowerCase(Locale.ROOT))) {
            return "one with typ " + type;
        }
        if (typedAsAccess || !use.isEmpty() || type.equalsIgnoreCase("Bearer")) {
            return ACCESS_TOKEN;
        }
        return Stream.of("nonce", "at_hash", "c_hash")
                .filter(jwt::hasClaim)
                .findFirst()
                .map(claim -> "an ID token, by its " + claim)
                .orElseGet(() -> hasAccessClaims(jwt) || !mayBeForItsClient(jwt)
                        ? ACCESS_TOKEN
                        : "an ID token, by its audience");
    }

    /** The last three are Entra's, whose applications may be their own audience. */
    private static boolean hasAccessClaims(Jwt jwt) {
        return Stream.of("scope", "scp", "azpacr", "appidacr", "idtyp").anyMatch(jwt::hasClaim);
    }

    /** An ID token is addressed to its client, whose id is a plain name where an API's is a URI. */
    private static boolean mayBeForItsClient(Jwt jwt) {
        List<String> audiences = requireNonNullElse(jwt.getAudience(), List.of());
        String client = clientOf(jwt.getClaims());
        return client.isEmpty()
                ? audiences.stream()
                        .anyMatch(audience -> !String.valueOf(audience).contains(":"))
                : audiences.contains(client);
    }
}
