package dev.chartermcp.oauth.clients;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.oauth2.sdk.GrantType;
import com.nimbusds.oauth2.sdk.client.ClientMetadata;
import com.nimbusds.oauth2.sdk.client.RegistrationError;
import com.nimbusds.oauth2.sdk.util.JSONObjectUtils;
import dev.chartermcp.common.Json;
import dev.chartermcp.oauth.OAuthException;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a client says of itself, in a registration or a metadata document, cut down to what both sides support.
 *
 * @param authMethods those that it could use, its favourite first; empty if it names none
 */
record ClientDescription(String name, List<String> redirectUris, List<String> grantTypes, List<String> authMethods) {
    private static final int MAX_REDIRECT_URIS = 10;
    private static final int MAX_NAME_LENGTH = 80;

    /** Fields that we do not use, or that are null or empty, cannot make a client fail. */
    static ClientDescription of(JsonNode json) {
        ObjectNode used = Json.object();
        for (String field : List.of("client_name", "redirect_uris", "grant_types", "token_endpoint_auth_method")) {
            JsonNode value = json.path(field);
            if (!value.isEmpty() || !value.asString("").isBlank()) {
                used.set(field, value);
            }
        }
        used.removeNulls();
        ClientMetadata metadata = OAuthException.parsing(
                () -> ClientMetadata.parse(JSONObjectUtils.parse(used.toString())),
                RegistrationError.INVALID_CLIENT_METADATA);
        List<String> methods = Stream.concat(
                        Stream.ofNullable(metadata.getTokenEndpointAuthMethod()).map(Object::toString),
                        json.path("token_endpoint_auth_methods_supported")
                                .valueStream()
                                .map(method -> method.stringValue("")))
                .toList();
        return new ClientDescription(nameOf(metadata), redirectUrisOf(metadata), grantTypesOf(metadata), methods);
    }

    Client as(String id, @Nullable String secretHash) {
        return new Client(id, name, redirectUris, grantTypes, secretHash);
    }

    /** Control and direction characters could make the consent page read as something else. */
    private static String nameOf(ClientMetadata metadata) {
        String name = requireNonNullElse(metadata.getName(), "")
                .replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}]", "")
                .strip();
        return name.isEmpty()
                ? "An unnamed application"
                : name.codePoints()
                        .limit(MAX_NAME_LENGTH)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining());
    }

    private static List<String> redirectUrisOf(ClientMetadata metadata) {
        Set<URI> uris = requireNonNullElse(metadata.getRedirectionURIs(), Set.of());
        if (uris.isEmpty() || uris.size() > MAX_REDIRECT_URIS || !uris.stream().allMatch(RedirectUris::isAllowed)) {
            throw new OAuthException(
                    RegistrationError.INVALID_REDIRECT_URI,
                    "Give 1 to %d redirect URIs, each https or http on localhost, with no fragment."
                            .formatted(MAX_REDIRECT_URIS));
        }
        return uris.stream().map(URI::toString).toList();
    }

    private static List<String> grantTypesOf(ClientMetadata metadata) {
        Set<GrantType> asked = metadata.getGrantTypes();
        if (asked == null) {
            return Client.GRANT_TYPES;
        }
        if (!asked.contains(GrantType.AUTHORIZATION_CODE)) {
            throw new OAuthException(
                    RegistrationError.INVALID_CLIENT_METADATA, "grant_types must include authorization_code.");
        }
        return Client.GRANT_TYPES.stream()
                .filter(type -> asked.contains(new GrantType(type)))
                .toList();
    }
}
