package dev.chartermcp.oauth.provider;

import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCScopeValue;
import dev.chartermcp.common.Digests;
import dev.chartermcp.core.settings.OAuthSettings;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;

/** Writes the request that sends a user to the provider, asking for a refresh token in the way that it understands. */
final class SignInRequests {
    private SignInRequests() {}

    static URI of(
            ProviderMetadata metadata, OAuthSettings.Provider settings, URI callback, String state, String secret) {
        Scope scopes = Scope.parse(settings.scopes());
        scopes.add(OIDCScopeValue.OPENID);
        Map<String, String> parameters = new HashMap<>();
        if (scopes.contains(OIDCScopeValue.OFFLINE_ACCESS)) {
            // OpenID Connect has providers ignore offline_access without it. Entra does not, and would
            // then ask for an administrator's approval at every sign-in.
            if (!metadata.isEntra()) {
                parameters.put("prompt", "consent");
            }
            // Some providers fail the whole sign-in for a scope that they lack. Google has this parameter instead.
            Scope offered = metadata.document().getScopes();
            if (offered == null || !offered.contains(OIDCScopeValue.OFFLINE_ACCESS)) {
                scopes.remove(OIDCScopeValue.OFFLINE_ACCESS);
                parameters.put("access_type", "offline");
            }
        }
        parameters.putAll(settings.parameters());
        parameters.values().removeIf(String::isEmpty);
        var request = new AuthenticationRequest.Builder(
                        ResponseType.CODE, scopes, new ClientID(settings.clientId()), callback)
                .endpointURI(metadata.document().getAuthorizationEndpointURI())
                .state(new State(state))
                .nonce(new Nonce(nonceOf(secret)))
                .codeChallenge(new CodeVerifier(secret), CodeChallengeMethod.S256);
        parameters.forEach(request::customParameter);
        return request.build().toURI();
    }

    static String nonceOf(String secret) {
        return Digests.sha256(secret);
    }
}
