package dev.chartermcp.oauth.provider;

import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.Audience;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.token.TokenTypeURI;
import com.nimbusds.oauth2.sdk.token.TypelessToken;
import com.nimbusds.oauth2.sdk.tokenexchange.TokenExchangeGrant;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.backend.SharedToken;
import dev.chartermcp.core.backend.UserCredential;
import dev.chartermcp.core.backend.UserTokenEndpoint;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.settings.CharterProperties;
import dev.chartermcp.spi.ToolException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Trades a user's access token at the identity provider for one that is meant for a backend, by RFC 8693. */
@Component
final class TokenExchange {

    /** How long a user who is disabled at the provider may still be served. */
    static final Duration LONGEST_USE = Duration.ofMinutes(15);

    private static final Set<String> USABLE_TYPES =
            Set.of("", TokenTypeURI.ACCESS_TOKEN.toString(), TokenTypeURI.JWT.toString());
    private static final Pattern OF_THE_SETUP = Pattern.compile("|.*_client|invalid_(target|scope)|unsupported_.*");

    private final IdentityProvider provider;

    TokenExchange(IdentityProvider provider) {
        this.provider = provider;
    }

    /** It fails with a {@link ToolException}, or with a 503 if the provider does not answer. */
    Mono<SharedToken.Issued> of(String subject, ActAs.Exchange settings) {
        return provider.metadata()
                .flatMap(metadata -> provider.call(() ->
                        IdentityProvider.send(request(metadata.document().getTokenEndpointURI(), subject, settings)
                                .toHTTPRequest())))
                .map(response -> read(response, subject, settings));
    }

    static ToolException failure(String what, boolean mayPass) {
        return new ToolException(
                "BACKEND_TOKEN_FAILED",
                "The server has no token for you at the backend: the identity provider " + what + ". Nothing was sent.",
                mayPass
                        ? "Try again shortly."
                        : "Retrying will not help. Ask the operator to check the token exchange.");
    }

    private static TokenRequest request(URI endpoint, String subject, ActAs.Exchange settings) {
        var id = new ClientID(settings.clientId());
        var secret = new Secret(settings.clientSecret().value());
        var grant = new TokenExchangeGrant(
                new TypelessToken(subject),
                TokenTypeURI.ACCESS_TOKEN,
                null,
                null,
                TokenTypeURI.ACCESS_TOKEN,
                List.of(new Audience(settings.audience())));
        return new TokenRequest.Builder(
                        endpoint,
                        settings.auth() == CharterProperties.ClientAuth.BASIC
                                ? new ClientSecretBasic(id, secret)
                                : new ClientSecretPost(id, secret),
                        grant)
                .scope(settings.scope().isEmpty() ? null : Scope.parse(settings.scope()))
                .build();
    }

    private SharedToken.Issued read(HTTPResponse response, String subject, ActAs.Exchange settings) {
        JsonNode body = bodyOf(response);
        String token = body.path("access_token").stringValue("");
        if (!response.indicatesSuccess() || !token.matches("[!-~]+")) {
            throw refusal(response.getStatusCode(), body, subject, settings);
        }
        boolean isTheSame = token.contains(subject);
        if (isTheSame || !USABLE_TYPES.contains(body.path("issued_token_type").stringValue(""))) {
            String what =
                    isTheSame ? "handed back the token that it was given" : "gave something other than an access token";
            provider.warn("A token exchange failed", "the identity provider " + what + ".");
            throw failure(what, false);
        }
        return new SharedToken.Issued(
                token, ObjectUtils.min(SharedToken.lifetimeIn(body).orElse(LONGEST_USE), LONGEST_USE));
    }

    private ToolException refusal(int status, JsonNode body, String subject, ActAs.Exchange settings) {
        String error =
                UserTokenEndpoint.errorCode(body.path("error").stringValue("")).orElse("");
        String what = "answered HTTP %d %s".formatted(status, error).strip();
        // Its description is the operator's only clue, and may quote a token.
        String description = StringUtils.left(
                        body.path("error_description")
                                .stringValue("")
                                .replace(subject, "…")
                                .replace(settings.clientSecret().value(), "…"),
                        300)
                .replaceAll("[\\w.~+/=-]{24,}", "…");
        provider.warn("A token exchange failed", "the identity provider " + what + ". " + description);
        boolean mayPass = status >= 500 || status == 429;
        return mayPass || OF_THE_SETUP.matcher(error).matches()
                ? failure(what, mayPass)
                : UserCredential.required(
                        "The identity provider gives you no token for the backend (%s). Nothing was sent."
                                .formatted(error),
                        "Sign in again. If that does not help, ask the operator whether your account may use this backend.");
    }

    private static JsonNode bodyOf(HTTPResponse response) {
        try {
            return Json.MAPPER.readTree(Objects.toString(response.getBody(), ""));
        } catch (JacksonException notJson) {
            return Json.object();
        }
    }
}
