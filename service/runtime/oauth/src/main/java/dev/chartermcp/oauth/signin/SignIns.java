package dev.chartermcp.oauth.signin;

import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Unguessable;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.store.RecordRepository;
import dev.chartermcp.core.store.Store;
import dev.chartermcp.oauth.grants.SigningSecrets;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.springframework.http.HttpCookie;
import org.springframework.http.ResponseCookie;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.server.ServerRequest;
import reactor.core.publisher.Mono;

/** Lets a sign-in go on only in the browser that began it, only for a while, and each step only once. */
@Component
final class SignIns {
    static final Duration LIFETIME = Duration.ofMinutes(15);

    private static final int MAX_STEPS_REMEMBERED = 50_000;

    private final SigningSecrets secrets;
    private final RecordRepository<String> taken;
    private final Clock clock;

    SignIns(SigningSecrets secrets, Store store, Clock clock) {
        this.secrets = secrets;
        this.taken = new RecordRepository<>(store, "sign-in-step", String.class);
        this.clock = clock;
    }

    /** The browser's cookie, or a new one. It is kept, so that two tabs can sign in at once. */
    static ResponseCookie cookie(ServerRequest request) {
        boolean https = IncomingRequest.of(request).origin().startsWith("https:");
        String name = (https ? "__Host-" : "") + "charter-sign-in";
        String value = Optional.ofNullable(request.cookies().getFirst(name))
                .map(HttpCookie::getValue)
                .filter(sent -> sent.matches("[\\w-]{43}"))
                .orElseGet(Unguessable::token);
        return ResponseCookie.from(name, value)
                .path("/")
                .httpOnly(true)
                .secure(https)
                .sameSite("Lax")
                .build();
    }

    Mono<String> seal(SignIn signIn) {
        return secrets.seal(signIn);
    }

    /** The sign-in that {@code sealed} holds, if it is at the expected step; otherwise a 403. */
    Mono<SignIn> open(String sealed, boolean approved, ServerRequest request) {
        String browser = Digests.sha256(cookie(request).getValue());
        return secrets.open(sealed, SignIn.class)
                .filter(signIn -> signIn.approved() == approved
                        && browser.equals(signIn.browser())
                        && clock.millis() < signIn.expiresAt())
                .switchIfEmpty(Mono.error(SignIns::stale));
    }

    /** Fails with a 403 if this step was taken before. */
    Mono<Void> takeStep(SignIn signIn, IncomingRequest incoming) {
        String mine = Unguessable.token();
        return taken.addFor(
                        incoming.source().name(), MAX_STEPS_REMEMBERED, Digests.sha256(signIn.secret()), mine, LIFETIME)
                .filter(mine::equals)
                .switchIfEmpty(Mono.error(SignIns::stale))
                .then();
    }

    static RequestRefusedException stale() {
        return new RequestRefusedException(
                403, "SIGN_IN_EXPIRED", "This sign-in has expired, was already used, or began in another browser.");
    }
}
