package dev.chartermcp.oauth.provider;

import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationSuccessResponse;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCScopeValue;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import dev.chartermcp.common.Digests;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.oauth.SignedIn;
import dev.chartermcp.oauth.VerifiedTokens;
import dev.chartermcp.spi.Caller;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Charter as the provider's client: it sends the user there, learns who came back, and asks later if that still holds. */
@Component
public final class Broker {
    public static final String CALLBACK = "/oauth/callback";

    private final IdentityProvider provider;
    private final TokenEndpoint endpoint;
    private final ProviderUsers users;
    private final VerifiedTokens idTokens;

    Broker(IdentityProvider provider, TokenEndpoint endpoint, ProviderUsers users, Clock clock) {
        this.provider = provider;
        this.endpoint = endpoint;
        this.users = users;
        this.idTokens = new VerifiedTokens(clock, provider::decode);
    }

    /** {@code secret} ties the answer to this sign-in: it is the PKCE verifier, and the source of the nonce. */
    public Mono<URI> signInUrl(String origin, String state, String secret) {
        // The metadata is fetched anew, so that an outage shows here and not as the browser's own error page.
        return provider.discover()
                .map(metadata -> new AuthenticationRequest.Builder(
                                ResponseType.CODE,
                                scopesFor(metadata),
                                endpoint.clientId(),
                                URI.create(origin + CALLBACK))
                        .endpointURI(metadata.getAuthorizationEndpointURI())
                        .state(new State(state))
                        .nonce(new Nonce(Digests.sha256(secret)))
                        .codeChallenge(new CodeVerifier(secret), CodeChallengeMethod.S256)
                        .build()
                        .toURI());
    }

    /** Who signed in, or a {@link RequestRefusedException}. */
    public Mono<SignedIn> finish(
            AuthorizationSuccessResponse answer, String secret, ServedCatalogue catalogue, IncomingRequest incoming) {
        String issuer = provider.settings().issuer();
        if (answer.getAuthorizationCode() == null
                || (answer.getIssuer() != null && !answer.getIssuer().getValue().equals(issuer))) {
            return Mono.error(notConfirmed());
        }
        var code = new AuthorizationCodeGrant(
                answer.getAuthorizationCode(), URI.create(incoming.origin() + CALLBACK), new CodeVerifier(secret));
        return endpoint.exchange(code)
                .flatMap(tokens -> Mono.justOrEmpty(tokens.id())
                        .flatMap(this::verified)
                        .filter(id -> id.text("nonce").equals(Digests.sha256(secret)))
                        .flatMap(id -> users.admit(id.claims(), catalogue, incoming.trace()))
                        .map(user -> new SignedIn(
                                user, null, tokens.refresh().map(Secret::new).orElse(null))))
                .switchIfEmpty(Mono.error(Broker::notConfirmed));
    }

    /**
     * Whether the provider still honours its refresh token, and still names the same user, tenant and scope type.
     *
     * @param keepNext stores the token that replaces it, before anything else can fail
     */
    public Mono<Boolean> confirms(Caller user, String refreshToken, Function<String, Mono<Void>> keepNext) {
        return endpoint.exchange(new RefreshTokenGrant(new RefreshToken(refreshToken)))
                .delayUntil(tokens -> Mono.justOrEmpty(tokens.refresh()).flatMap(keepNext))
                .flatMap(tokens -> tokens.id()
                        .map(id -> verified(id).map(now -> users.describes(now.claims(), user)))
                        .orElse(Mono.just(true)))
                .defaultIfEmpty(false);
    }

    /** Empty unless the provider signed it for us. */
    private Mono<VerifiedTokens.Token> verified(String idToken) {
        return idTokens.get(
                        idToken,
                        provider.settings().issuer(),
                        List.of(endpoint.clientId().getValue()))
                .onErrorComplete(failure -> RequestRefusedException.is(failure, 401));
    }

    /** Some providers fail the whole sign-in if they are asked for {@code offline_access} and lack it. */
    private Scope scopesFor(OIDCProviderMetadata metadata) {
        Scope scopes = Scope.parse(provider.settings().scopes());
        scopes.add(OIDCScopeValue.OPENID);
        if (metadata.getScopes() == null || !metadata.getScopes().contains(OIDCScopeValue.OFFLINE_ACCESS)) {
            scopes.remove(OIDCScopeValue.OFFLINE_ACCESS);
        }
        return scopes;
    }

    private static RequestRefusedException notConfirmed() {
        return new RequestRefusedException(
                403, "SIGN_IN_FAILED", "The identity provider did not confirm this sign-in.");
    }
}
