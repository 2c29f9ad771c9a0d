package dev.chartermcp.oauth;

import com.nimbusds.jwt.JWT;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.jwt.SignedJWT;
import java.text.ParseException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out, for the log alone, why a decoder refused a token. Nothing read here has been verified. */
final class UnreadToken {
    record Fault(String check, Object expected, @Nullable Object found) {}

    private UnreadToken() {}

    /** Another issuer's token has an unknown key as well, and the issuer is the more useful to hear of. */
    static Fault faultOf(String token, List<String> algorithms, List<String> issuers, Instant now) {
        try {
            JWT parsed = JWTParser.parse(token);
            String algorithm = parsed.getHeader().getAlgorithm().getName();
            if (!(parsed instanceof SignedJWT signed) || !algorithms.contains(algorithm)) {
                return new Fault("algorithm", algorithms, algorithm);
            }
            JWTClaimsSet claims = signed.getJWTClaimsSet();
            if (!issuers.contains(String.valueOf(claims.getIssuer()))) {
                return new Fault("issuer", issuers, claims.getIssuer());
            }
            if (claims.getExpirationTime() != null
                    && claims.getExpirationTime().toInstant().isBefore(now)) {
                return new Fault(
                        "expiry",
                        VerifiedTokens.STILL_TO_COME,
                        claims.getExpirationTime().toInstant());
            }
            if (claims.getNotBeforeTime() != null
                    && claims.getNotBeforeTime().toInstant().isAfter(now)) {
                return new Fault(
                        "start",
                        "a time that has passed",
                        claims.getNotBeforeTime().toInstant());
            }
            return new Fault(
                    "signature",
                    "one by a key of the issuer's",
                    "key id " + signed.getHeader().getKeyID());
        } catch (ParseException | RuntimeException malformed) {
            // The parser's own message could quote the token.
            return new Fault("form", "a signed JWT", "something else");
        }
    }
}
