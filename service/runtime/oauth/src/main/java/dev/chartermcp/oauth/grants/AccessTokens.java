package dev.chartermcp.oauth.grants;

import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.chartermcp.common.net.Ready;
import dev.chartermcp.core.auth.CredentialKind;
import dev.chartermcp.core.auth.ScopeNames;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.oauth.Resources;
import dev.chartermcp.oauth.TokenCheck;
import dev.chartermcp.oauth.TokenRefusals;
import dev.chartermcp.oauth.VerifiedTokens;
import dev.chartermcp.oauth.provider.ExchangedTokens;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import javax.crypto.SecretKey;
import org.springframework.core.annotation.Order;
import org.springframework.security.oauth2.jose.jws.MacAlgorithm;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The access tokens that this server issues: JWTs that name their grant, which is checked on each request. */
@Component
@Order(4)
final class AccessTokens implements CredentialKind {
    static final Duration LIFETIME = Duration.ofMinutes(15);

    private static final String GRANT = "grant";
    private static final String GRANT_KEY = "grant_key";
    private static final String GRANT_REVISION = "grant_revision";

    private final boolean enabled;
    private final SigningSecrets secrets;
    private final Grants grants;
    private final ProviderSessions sessions;
    private final ExchangedTokens exchanged;
    private final Clock clock;
    private final VerifiedTokens verified;

    AccessTokens(
            Settings settings,
            SigningSecrets secrets,
            Grants grants,
            ProviderSessions sessions,
            ExchangedTokens exchanged,
            TokenRefusals refusals,
            Clock clock) {
        this.enabled = settings.oauth().issuesTokens();
        this.secrets = secrets;
        this.grants = grants;
        this.sessions = sessions;
        this.exchanged = exchanged;
        this.clock = clock;
        this.verified = new VerifiedTokens(clock, List.of(JWSAlgorithm.HS256.getName()), this::decode, refusals);
    }

    Mono<String> issue(Grant grant, GrantKey key, Set<Scope> scopes, String origin) {
        String catalogue = grant.caller().catalogue();
        Instant now = clock.instant();
        JWTClaimsSet claims = new JWTClaimsSet.Builder()
                .issuer(origin)
                .audience(Resources.audience(origin, catalogue))
                .subject(grant.caller().userId())
                .jwtID(UUID.randomUUID().toString())
                .claim("iat", now.getEpochSecond())
                .claim("exp", now.plus(LIFETIME).getEpochSecond())
                .claim("client_id", grant.clientId())
                .claim("scope", String.join(" ", ScopeNames.of(catalogue, scopes)))
                .claim(GRANT, grant.id())
                .claim(GRANT_KEY, key.value())
                .claim(GRANT_REVISION, grant.revision())
                .build();
        return secrets.tokenKeys()
                .next()
                .flatMap(secret -> Mono.fromCallable(() -> {
                    var token = new SignedJWT(
                            new JWSHeader.Builder(JWSAlgorithm.HS256)
                                    .type(new JOSEObjectType("at+jwt"))
                                    .build(),
                            claims);
                    token.sign(new MACSigner(secret));
                    return token.serialize();
                }));
    }

    /** Empty unless we issued the token. */
    Mono<String> grantIdOf(String token) {
        return decode(token).mapNotNull(jwt -> jwt.getClaimAsString(GRANT));
    }

    @Override
    public boolean recognises(String credential, ServedCatalogue catalogue) {
        return enabled && CredentialKind.isJwt(credential);
    }

    @Override
    public Mono<Caller> verify(String credential, IncomingRequest incoming, ServedCatalogue catalogue) {
        String origin = incoming.origin();
        var audience = TokenCheck.audience(List.of(Resources.audience(origin, catalogue.name())));
        return Ready.flatMap(
                verified.get(credential, List.of(origin), List.of(audience), incoming.trace()),
                token -> holderOf(token, catalogue, incoming.trace()));
    }

    private Mono<Caller> holderOf(VerifiedTokens.Token token, ServedCatalogue catalogue, Trace trace) {
        String grant = token.text(GRANT);
        var key = new GrantKey(token.text(GRANT_KEY));
        Set<Scope> scopes = ScopeNames.parse(List.of(token.text("scope").split(" ", -1)), catalogue.name());
        grants.forgetBefore(
                grant, token.claims().get(GRANT_REVISION) instanceof Number revision ? revision.intValue() : 0);
        return Ready.map(
                grants.callerOf(grant, key, trace),
                caller -> exchanged.addTo(
                        caller.limitedTo(scopes), catalogue, grant, () -> sessions.accessToken(grant, key, trace)));
    }

    private Mono<Jwt> decode(String token) {
        return secrets.tokenKeys()
                .concatMap(secret ->
                        Mono.fromCallable(() -> decoder(secret).decode(token)).onErrorComplete())
                .next();
    }

    private JwtDecoder decoder(SecretKey secret) {
        NimbusJwtDecoder decoder = NimbusJwtDecoder.withSecretKey(secret)
                .macAlgorithm(MacAlgorithm.HS256)
                .build();
        decoder.setJwtValidator(VerifiedTokens.timestamps(clock, Duration.ZERO));
        return decoder;
    }
}
