package dev.chartermcp.core.auth;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.core.backend.UserCredential;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.settings.RemoteBackend;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Credentials;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Users' own keys for a backend. Each says who is calling, and is sent with that user's requests. */
@Component
final class OwnKeys implements KeyIssuer {

    private static final Pattern SENDABLE = Pattern.compile("[ -~]+");

    private final NeverForwarded neverForwarded;
    private final OwnKeyCheck check;

    OwnKeys(NeverForwarded neverForwarded, OwnKeyCheck check) {
        this.neverForwarded = neverForwarded;
        this.check = check;
    }

    /** Some are JWTs. */
    @Override
    public int longestKey() {
        return 8_192;
    }

    @Override
    public boolean issued(String key, ServedCatalogue catalogue) {
        return catalogue.settings().actAs() instanceof ActAs.OwnKey
                && SENDABLE.matcher(key).matches()
                && !(key.contains(";") && schemesOf(catalogue).stream().anyMatch(OwnKeys::isCookie))
                && !neverForwarded.includes(key, catalogue);
    }

    @Override
    public Mono<Caller> owner(String key, ServedCatalogue catalogue, Trace trace) {
        return check.owner(withoutPrefix(key, catalogue), catalogue, trace);
    }

    @Override
    public UserCredential credentialOf(String key, ServedCatalogue catalogue, Runnable checkAgain) {
        Mono<String> value = Mono.just(withoutPrefix(key, catalogue));
        String title = catalogue.contract().title();
        String setting = Catalogue.settingPrefix(catalogue.name()) + "API_KEY";
        return new UserCredential() {
            @Override
            public Mono<String> value() {
                return value;
            }

            @Override
            public Mono<String> adviceOnRefusal() {
                checkAgain.run();
                return Mono.just(
                        ("If your %s key was revoked or has expired, make another. Put it in your client's settings"
                                        + " (over stdio, %s), or sign in again and type it on the consent page.")
                                .formatted(title, setting));
            }
        };
    }

    /** People copy a key as the API's manual shows it, such as {@code token abc}. It is the same key. */
    private static String withoutPrefix(String key, ServedCatalogue catalogue) {
        if (remoteOf(catalogue).authHeader() != null) {
            return key;
        }
        return catalogue.contract().backend().credentials().schemes().stream()
                .map(scheme -> scheme.type() == Credentials.Type.BEARER ? "Bearer " : scheme.prefix())
                .filter(prefix -> prefix.endsWith(" ") && Strings.CI.startsWith(key, prefix))
                .findFirst()
                .map(prefix -> key.substring(prefix.length()).strip())
                .orElse(key);
    }

    private static boolean isCookie(Credentials.Scheme scheme) {
        return scheme.type() == Credentials.Type.COOKIE;
    }

    private static List<Credentials.Scheme> schemesOf(ServedCatalogue catalogue) {
        return remoteOf(catalogue).declared().schemes();
    }

    private static RemoteBackend remoteOf(ServedCatalogue catalogue) {
        return requireNonNull(catalogue.settings().remote());
    }
}
