package dev.chartermcp.server.oauth.provider;

import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationSuccessResponse;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCScopeValue;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Json;
import dev.chartermcp.server.http.Denial;
import dev.chartermcp.server.http.Visit;
import dev.chartermcp.server.oauth.VerifiedTokens;
import dev.chartermcp.server.settings.Secret;
import dev.chartermcp.server.tools.ServedCatalogue;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Charter as the provider's client: it sends the user there and learns who came back. None of its tokens is kept. */
@Component
public final class Broker {
    public static final String CALLBACK = "/oauth/callback";

    private static final Logger log = LoggerFactory.getLogger(Broker.class);

    private final IdentityProvider provider;
    private final ProviderUsers users;
    private final VerifiedTokens idTokens;

    Broker(IdentityProvider provider, ProviderUsers users, Clock clock) {
        this.provider = provider;
        this.users = users;
        this.idTokens = new VerifiedTokens(clock, provider::decode);
    }

    /** {@code secret} ties the answer to this sign-in: it is the PKCE verifier, and the source of the nonce. */
    public Mono<URI> signInUrl(String origin, String state, String secret) {
        // The metadata is fetched anew, so that an outage shows here and not as the browser's own error page.
        return provider.discover().map(metadata -> {
            var scopes = com.nimbusds.oauth2.sdk.Scope.parse(provider.settings().scopes());
            scopes.add(OIDCScopeValue.OPENID);
            return new AuthenticationRequest.Builder(
                            ResponseType.CODE, scopes, clientId(), URI.create(origin + CALLBACK))
                    .endpointURI(metadata.getAuthorizationEndpointURI())
                    .state(new State(state))
                    .nonce(new Nonce(Digests.sha256(secret)))
                    .codeChallenge(new CodeVerifier(secret), CodeChallengeMethod.S256)
                    .build()
                    .toURI();
        });
    }

    /** Who signed in, or a {@link Denial}. */
    public Mono<Caller> finish(
            AuthorizationSuccessResponse answer,
            String secret,
            Set<Scope> scopes,
            ServedCatalogue catalogue,
            Visit visit) {
        String issuer = provider.settings().issuer();
        if (answer.getAuthorizationCode() == null
                || (answer.getIssuer() != null && !answer.getIssuer().getValue().equals(issuer))) {
            return Mono.error(notConfirmed());
        }
        var grant = new AuthorizationCodeGrant(
                answer.getAuthorizationCode(), URI.create(visit.origin() + CALLBACK), new CodeVerifier(secret));
        return provider.metadata()
                .flatMap(metadata -> provider.call(() -> redeem(tokenRequest(metadata, grant))))
                .flatMap(idToken ->
                        idTokens.get(idToken, issuer, List.of(clientId().getValue())))
                .filter(token -> token.text("nonce").equals(Digests.sha256(secret)))
                .onErrorComplete(failure -> Denial.is(failure, 401))
                .switchIfEmpty(Mono.error(Broker::notConfirmed))
                .flatMap(token -> users.admit(token.claims(), scopes, catalogue, visit.trace()));
    }

    /** The ID token, or the empty string if the provider refused. */
    private static String redeem(TokenRequest request) throws IOException {
        HTTPRequest http = request.toHTTPRequest();
        http.setConnectTimeout(IdentityProvider.TIMEOUT_MILLIS);
        http.setReadTimeout(IdentityProvider.TIMEOUT_MILLIS);
        HTTPResponse response = http.send();
        if (response.getStatusCode() >= 500) {
            throw new IOException("Its token endpoint answered " + response.getStatusCode());
        }
        if (!response.indicatesSuccess()) {
            log.warn(
                    "The identity provider refused a code: {}. If it always does, check OAUTH_CLIENT_SECRET.",
                    ErrorObject.parse(response).getCode());
            return "";
        }
        return Json.MAPPER.readTree(response.getBody()).path("id_token").stringValue("");
    }

    private TokenRequest tokenRequest(OIDCProviderMetadata metadata, AuthorizationCodeGrant grant) {
        Secret configured = provider.settings().clientSecret();
        if (configured == null) {
            return new TokenRequest.Builder(metadata.getTokenEndpointURI(), clientId(), grant).build();
        }
        var secret = new com.nimbusds.oauth2.sdk.auth.Secret(configured.value());
        List<ClientAuthenticationMethod> offered = metadata.getTokenEndpointAuthMethods();
        boolean basic = offered == null || offered.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC);
        return new TokenRequest.Builder(
                        metadata.getTokenEndpointURI(),
                        basic ? new ClientSecretBasic(clientId(), secret) : new ClientSecretPost(clientId(), secret),
                        grant)
                .build();
    }

    private ClientID clientId() {
        return new ClientID(provider.settings().clientId());
    }

    private static Denial notConfirmed() {
        return new Denial(403, "SIGN_IN_FAILED", "The identity provider did not confirm this sign-in.");
    }
}
