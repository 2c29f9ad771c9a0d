package dev.chartermcp.core.backend;

import static dev.chartermcp.core.backend.TokenEndpoint.encoded;

import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.spi.ToolException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/**
 * Gets a user's tokens from a backend's OAuth server, over that backend's network. Each subscription asks once, and fails with
 * a {@link RefusedException} or, if the server gave no verdict, with a {@link ToolException}.
 */
public final class UserTokenEndpoint {

    private static final Pattern ERROR_CODE = Pattern.compile("[a-z_]{1,40}");

    /** Errors that are about this server's client or about theirs, and so say nothing of the user. */
    private static final Pattern NO_VERDICT =
            Pattern.compile("invalid_client|client_cred|unsupported|temporar|server_error|slow_down");

    /** {@code lifetime} is absent if the server names none. */
    public record Issued(
            Secret access,
            @Nullable Secret refresh,
            @Nullable Duration lifetime) {}

    /** The server will not take the code or refresh token. Its message is the server's error code. */
    public static final class RefusedException extends RuntimeException {
        private RefusedException(String error) {
            super(error, null, false, false);
        }

        /** Servers differ in what they call a dead grant, and this name means nothing else. */
        public boolean isFinal() {
            return "invalid_grant".equals(getMessage());
        }
    }

    private final TokenEndpoint endpoint;

    UserTokenEndpoint(TokenEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    /** An OAuth server's {@code error}, if it has the form of a code. Anything else may quote a token. */
    public static Optional<String> errorCode(String error) {
        return Optional.of(error).filter(ERROR_CODE.asMatchPredicate());
    }

    public Mono<Issued> redeem(String code, String verifier, URI redirectUri) {
        return ask("grant_type=authorization_code&code=%s&code_verifier=%s&redirect_uri=%s"
                .formatted(encoded(code), encoded(verifier), encoded(redirectUri.toString())));
    }

    public Mono<Issued> renew(Secret refreshToken) {
        return ask("grant_type=refresh_token&refresh_token=" + encoded(refreshToken.value()));
    }

    private Mono<Issued> ask(String grant) {
        return endpoint.post(grant).map(this::read).doOnError(TokenEndpoint::warn);
    }

    /** Of a failure only the code is repeated, since its description may quote a token. */
    private Issued read(BackendReply reply) {
        if (reply.isLarge()) {
            throw endpoint.failure("answered HTTP %d with more than a token".formatted(reply.status()), false);
        }
        JsonNode body = reply.jsonIfAny();
        String access = body.path("access_token").stringValue("");
        if (reply.succeeded() && access.matches("[!-~]+")) {
            String refresh = body.path("refresh_token").stringValue("");
            return new Issued(
                    new Secret(access),
                    refresh.isEmpty() ? null : new Secret(refresh),
                    // Some write 0 for a token that never expires.
                    SharedToken.lifetimeIn(body).filter(time -> !time.isZero()).orElse(null));
        }
        String error = errorCode(body.path("error").stringValue("")).orElse("");
        boolean mayPass = reply.status() >= 500 || reply.status() == 429 || reply.status() == 408;
        if (!mayPass && !error.isEmpty() && !NO_VERDICT.matcher(error).find()) {
            throw new RefusedException(error);
        }
        throw endpoint.failure(
                "answered HTTP %d %s".formatted(reply.status(), error).strip(), mayPass);
    }
}
