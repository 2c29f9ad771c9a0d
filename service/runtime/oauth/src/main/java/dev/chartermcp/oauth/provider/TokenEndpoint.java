package dev.chartermcp.oauth.provider;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.JsonRpcException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The provider's token endpoint, called with Charter's client credentials. */
@Component
final class TokenEndpoint {
    private static final Logger log = LoggerFactory.getLogger(TokenEndpoint.class);

    /** Errors that are about the provider or about Charter, and so say nothing of the user. */
    private static final Pattern NO_VERDICT = Pattern.compile(
            "temporar|unavailable|server_error|internal|slow_down|too_many|rate_limit|time_?out|^invalid_request$|^unsupported_grant_type$",
            Pattern.CASE_INSENSITIVE);

    record Tokens(Optional<String> id, Optional<String> refresh, Optional<String> access) {}

    private final IdentityProvider provider;

    TokenEndpoint(IdentityProvider provider) {
        this.provider = provider;
    }

    ClientID clientId() {
        return new ClientID(provider.settings().clientId());
    }

    /** Empty if the provider refuses the grant; a 503 if it gives no verdict on it. */
    Mono<Tokens> exchange(AuthorizationGrant grant) {
        return provider.metadata()
                .flatMap(metadata -> provider.call(() -> send(request(metadata.document(), grant))))
                .flatMap(Mono::justOrEmpty);
    }

    private TokenRequest request(OIDCProviderMetadata metadata, AuthorizationGrant grant) {
        var configured = provider.settings().clientSecret();
        if (configured == null) {
            return new TokenRequest.Builder(metadata.getTokenEndpointURI(), clientId(), grant).build();
        }
        var secret = new Secret(configured.value());
        List<ClientAuthenticationMethod> offered = metadata.getTokenEndpointAuthMethods();
        boolean basic = offered == null || offered.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC);
        return new TokenRequest.Builder(
                        metadata.getTokenEndpointURI(),
                        basic ? new ClientSecretBasic(clientId(), secret) : new ClientSecretPost(clientId(), secret),
                        grant)
                .build();
    }

    private static Optional<Tokens> send(TokenRequest request) throws IOException {
        HTTPResponse response = IdentityProvider.send(request.toHTTPRequest());
        JsonNode body = bodyOf(response);
        if (response.indicatesSuccess()) {
            return Optional.of(
                    new Tokens(text(body, "id_token"), text(body, "refresh_token"), text(body, "access_token")));
        }
        int status = response.getStatusCode();
        String error = text(body, "error").orElse("");
        if (error.endsWith("_client")) {
            throw new IOException("It refused Charter itself. Check OAUTH_CLIENT_ID and OAUTH_CLIENT_SECRET.");
        }
        // A refusal ends a user's grant, so only a plain one counts. Providers differ in what they call it.
        if (error.isEmpty()
                || status == 408
                || status == 429
                || status >= 500
                || NO_VERDICT.matcher(error).find()) {
            throw new IOException("Its token endpoint answered " + status + " " + JsonRpcException.excerpt(error));
        }
        log.info("The identity provider refused a code or token: {}", JsonRpcException.excerpt(error));
        return Optional.empty();
    }

    /** The parser's own message could quote a token. */
    private static JsonNode bodyOf(HTTPResponse response) throws IOException {
        try {
            return Json.MAPPER.readValue(requireNonNullElse(response.getBody(), ""), ObjectNode.class);
        } catch (JacksonException notJson) {
            throw new IOException("Its token endpoint answered " + response.getStatusCode() + " without JSON");
        }
    }

    private static Optional<String> text(JsonNode body, String field) {
        return body.path(field).stringValueOpt().filter(value -> !value.isBlank());
    }
}
