package dev.chartermcp.oauth.provider;

import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationSuccessResponse;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.oauth.ProviderAccount;
import dev.chartermcp.oauth.SignedIn;
import dev.chartermcp.oauth.TokenRefusals;
import dev.chartermcp.spi.Caller;
import java.net.URI;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Charter as the provider's client: it sends the user there, learns who came back, and asks later if that still holds. */
@Component
public final class Broker {
    public static final String CALLBACK = "/oauth/callback";

    /** A signed-in user as the provider now describes them, and the access token that it gave with that. */
    public record Confirmed(
            Caller caller,
            ProviderAccount account,
            @Nullable Secret accessToken) {
        Confirmed(Caller caller, ProviderAccount account) {
            this(caller, account, null);
        }
    }

    private final IdentityProvider provider;
    private final TokenEndpoint endpoint;
    private final UserClaimsReader reader;
    private final ProviderUsers users;
    private final AccountChanges changes;
    private final Catalogues catalogues;
    private final TokenRefusals refusals;

    Broker(
            IdentityProvider provider,
            TokenEndpoint endpoint,
            UserClaimsReader reader,
            ProviderUsers users,
            AccountChanges changes,
            Catalogues catalogues,
            TokenRefusals refusals) {
        this.provider = provider;
        this.endpoint = endpoint;
        this.reader = reader;
        this.users = users;
        this.changes = changes;
        this.catalogues = catalogues;
        this.refusals = refusals;
    }

    /** {@code secret} ties the answer to this sign-in: it is the PKCE verifier, and the source of the nonce. */
    public Mono<URI> signInUrl(String origin, String state, String secret) {
        // The metadata is fetched anew, so that an outage shows here and not as the browser's own error page.
        return provider.discover()
                .map(metadata ->
                        SignInRequests.of(metadata, provider.settings(), URI.create(origin + CALLBACK), state, secret));
    }

    /** Who signed in, or a {@link RequestRefusedException}. */
    public Mono<SignedIn> finish(
            AuthorizationSuccessResponse answer, String secret, ServedCatalogue catalogue, IncomingRequest incoming) {
        Trace trace = incoming.trace();
        return provider.metadata()
                .filter(metadata ->
                        answer.getAuthorizationCode() != null && isFrom(metadata, answer.getIssuer(), trace))
                .flatMap(metadata -> endpoint.exchange(new AuthorizationCodeGrant(
                        answer.getAuthorizationCode(),
                        URI.create(incoming.origin() + CALLBACK),
                        new CodeVerifier(secret))))
                .flatMap(tokens -> reader.atSignIn(tokens, SignInRequests.nonceOf(secret), catalogue, trace)
                        .flatMap(said -> users.admit(said.identity(), said.all(), catalogue, trace)
                                .map(user ->
                                        new SignedIn(user, null, refreshTokenIn(tokens), changes.firstRecordOf(said)))))
                .switchIfEmpty(Mono.error(Broker::notConfirmed));
    }

    public static RequestRefusedException notConfirmed() {
        return new RequestRefusedException(
                403, "SIGN_IN_FAILED", "The identity provider did not confirm this sign-in.");
    }

    /**
     * The user as they are now. Empty if the provider no longer honours its refresh token, or has made them someone else.
     *
     * @param account absent if the grant has none yet
     * @param keepNext stores the token that replaces it, before anything else can fail
     */
    public Mono<Confirmed> confirm(
            Caller user,
            @Nullable ProviderAccount account,
            String refreshToken,
            Function<String, Mono<Void>> keepNext,
            Trace trace) {
        return Mono.justOrEmpty(catalogues.named(user.catalogue()))
                .flatMap(catalogue -> endpoint.exchange(new RefreshTokenGrant(new RefreshToken(refreshToken)))
                        .delayUntil(tokens -> Mono.justOrEmpty(tokens.refresh()).flatMap(keepNext))
                        .flatMap(tokens -> reader.atRefresh(
                                        tokens, account == null ? null : account.subject(), catalogue, trace)
                                .mapNotNull(said -> changes.apply(
                                        said, user, account == null ? changes.firstRecordOf(said) : account, catalogue))
                                .map(now -> new Confirmed(
                                        now.caller(),
                                        now.account(),
                                        tokens.access().map(Secret::new).orElse(null)))));
    }

    private boolean isFrom(ProviderMetadata metadata, @Nullable Issuer named, Trace trace) {
        boolean ours = named == null
                || named.equals(metadata.document().getIssuer())
                || metadata.issuers().contains(named.getValue());
        if (!ours) {
            refusals.log("issuer", metadata.issuers(), named, trace);
        }
        return ours;
    }

    private @Nullable Secret refreshTokenIn(TokenEndpoint.Tokens tokens) {
        if (tokens.refresh().isEmpty()) {
            provider.warn(
                    "The identity provider gave no refresh token",
                    "a disabled account keeps its access for up to OAUTH_SESSION_HOURS. Allow Charter's client offline access there.");
        }
        return tokens.refresh().map(Secret::new).orElse(null);
    }
}
