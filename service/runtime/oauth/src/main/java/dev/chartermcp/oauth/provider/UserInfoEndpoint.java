package dev.chartermcp.oauth.provider;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.token.BearerAccessToken;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import dev.chartermcp.core.auth.CredentialKind;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The provider's userinfo endpoint, called with an access token that was issued to Charter. */
@Component
final class UserInfoEndpoint {
    private final IdentityProvider provider;

    UserInfoEndpoint(IdentityProvider provider) {
        this.provider = provider;
    }

    /** Empty if there is none, or it will not describe {@code subject}; a 503 if it is out of order. */
    Mono<Map<String, Object>> read(String accessToken, @Nullable String subject) {
        return provider.metadata()
                .mapNotNull(metadata -> metadata.document().getUserInfoEndpointURI())
                .flatMap(url -> provider.call(() -> ask(url, accessToken)))
                .<Map<String, Object>>flatMap(Mono::justOrEmpty)
                .filter(claims -> isAbout(subject, claims));
    }

    private boolean isAbout(@Nullable String subject, Map<String, Object> claims) {
        boolean same = subject == null || subject.equals(Claims.text(claims, "sub"));
        if (!same) {
            provider.warn("Userinfo was not used", "its sub is not that of the ID token");
        }
        return same;
    }

    private Optional<Map<String, Object>> ask(URI url, String accessToken) throws IOException {
        // The JDK would quote a malformed header in its error.
        if (!accessToken.chars().allMatch(c -> c > ' ' && c <= '~')) {
            throw new IOException("Its access token cannot be sent in a header");
        }
        HTTPResponse response =
                IdentityProvider.send(new UserInfoRequest(url, new BearerAccessToken(accessToken)).toHTTPRequest());
        int status = response.getStatusCode();
        if (status == 408 || status == 429 || status >= 500) {
            throw new IOException("Its userinfo endpoint answered " + status);
        }
        if (!response.indicatesSuccess()) {
            provider.warn("Userinfo was not used", "it answered " + status);
            return Optional.empty();
        }
        String body = requireNonNullElse(response.getBody(), "").strip();
        if (CredentialKind.isJwt(body)) {
            provider.warn("Userinfo was not used", "it is signed or encrypted, and only plain JSON is read");
            return Optional.empty();
        }
        try {
            return Optional.of(requireNonNullElse(JSONObjectUtils.parse(body), Map.of()));
        } catch (ParseException notJson) {
            throw new IOException("Its userinfo endpoint answered without JSON");
        }
    }
}
