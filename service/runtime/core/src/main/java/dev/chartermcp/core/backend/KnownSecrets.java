package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.core.settings.OAuthClient;
import dev.chartermcp.core.settings.RemoteBackend;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.spi.contract.Credentials;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Every credential that the server holds for one backend, with the parts and encodings in which it is sent. */
final class KnownSecrets {
    private record Masks(List<String> changing, SecretMask all, SecretMask inData) {}

    private final List<String> fixed = new ArrayList<>();
    private final Supplier<List<String>> changing;
    private final boolean tokenIsLogin;
    private volatile Masks masks;

    /** {@code changing} gives those that no setting holds, such as fetched tokens. */
    KnownSecrets(@Nullable RemoteBackend remote, Supplier<List<String>> changing) {
        this.changing = changing;
        tokenIsLogin = remote != null && tokenIsLogin(remote);
        if (remote != null) {
            secretsOf(remote).forEach(fixed::add);
        }
        masks = masksWith(List.of());
    }

    SecretMask all() {
        return current().all();
    }

    SecretMask inData() {
        return current().inData();
    }

    /** The parts and encodings of credentials that are sent in the token's place. */
    List<String> partsOf(List<String> tokens) {
        return tokens.isEmpty()
                ? tokens
                : tokens.stream()
                        .flatMap(token -> Stream.concat(Stream.of(token), partsOf(new Secret(token), tokenIsLogin)))
                        .toList();
    }

    private Masks current() {
        List<String> now = changing.get();
        Masks known = masks;
        if (!known.changing().equals(now)) {
            known = masksWith(now);
            masks = known;
        }
        return known;
    }

    private Masks masksWith(List<String> more) {
        SecretMask all = new SecretMask(fixed).and(more);
        return new Masks(more, all, all.forData());
    }

    private static Stream<String> secretsOf(RemoteBackend remote) {
        List<Credentials.Scheme> schemes = remote.declared().schemes();
        OAuthClient client = remote.anyClient();
        return Stream.of(
                        partsOf(remote.credential(), tokenIsLogin(remote)),
                        schemes.stream()
                                .flatMap(scheme ->
                                        partsOf(remote.schemeCredentials().get(scheme.name()), isBasic(scheme))),
                        partsOf(remote.proxy() == null ? null : remote.proxy().login(), true),
                        client == null
                                ? Stream.<String>empty()
                                : Stream.concat(
                                        Stream.of(client.secret().value()),
                                        Logins.secretsIn(TokenEndpoint.loginOf(client))))
                .flatMap(some -> some);
    }

    /** A value may have been given with its prefix, which a backend leaves off when it names the rest. */
    private static Stream<String> partsOf(@Nullable Secret given, boolean isLogin) {
        if (given == null) {
            return Stream.empty();
        }
        String whole = given.value();
        String rest = StringUtils.substringAfter(whole, ' ').strip();
        return Stream.concat(
                isLogin ? Logins.secretsIn(whole) : Stream.of(whole, rest),
                Strings.CI.startsWith(whole, "Basic ") ? decoded(rest).flatMap(Logins::secretsIn) : Stream.empty());
    }

    private static Stream<String> decoded(String base64) {
        try {
            return Stream.of(new String(Base64.getDecoder().decode(base64), UTF_8));
        } catch (IllegalArgumentException notBase64) {
            return Stream.empty();
        }
    }

    private static boolean tokenIsLogin(RemoteBackend remote) {
        List<Credentials.Scheme> schemes = remote.declared().schemes();
        return remote.authHeader() == null && schemes.size() == 1 && isBasic(schemes.get(0));
    }

    private static boolean isBasic(Credentials.Scheme scheme) {
        return scheme.type() == Credentials.Type.BASIC;
    }
}
