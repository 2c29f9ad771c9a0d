package dev.chartermcp.core.auth;

import dev.chartermcp.common.Json;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.OAuthClient;
import dev.chartermcp.core.settings.OAuthSettings;
import dev.chartermcp.core.settings.RemoteBackend;
import dev.chartermcp.core.settings.Secret;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.settings.StandaloneSettings;
import dev.chartermcp.spi.contract.BackendContract;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * What a client may present that is meant for someone other than a catalogue's backend, and so must not pass for a user's own
 * key. It goes by form alone, so one that has expired or was revoked stays here too.
 */
@Component
public final class NeverForwarded {

    private static final Pattern OUR_FORMS =
            Pattern.compile("(?i:chk_|chl_).*|" + DevKey.VALUE + "|[\\w-]{43}\\.[\\w-]{43}");

    /** What comes with a key that was pasted with its surroundings, or as the password of a login. */
    private static final String AROUND_A_KEY = " \"'`:=,;<>";

    private final Settings settings;
    private final List<Secret> secrets;

    NeverForwarded(Settings settings) {
        this.settings = settings;
        secrets = secretsIn(settings).toList();
    }

    /** Whether it has the form of one of this server's keys, codes or refresh tokens. */
    public static boolean isOurKey(String text) {
        return OUR_FORMS.matcher(text).matches();
    }

    boolean includes(String presented, ServedCatalogue catalogue) {
        return Stream.concat(Stream.of(presented), Stream.of(StringUtils.split(presented, AROUND_A_KEY)))
                .anyMatch(part -> isOurKey(part)
                        || isTokenForThisServer(part)
                        || isAnotherBackendsKey(part, catalogue)
                        || secrets.stream().anyMatch(secret -> secret.matches(part)));
    }

    /** A backend's keys may be JWTs. A provider's issuer has too many spellings to tell its tokens from those. */
    private boolean isTokenForThisServer(String text) {
        if (!CredentialKind.isJwt(text)) {
            return false;
        }
        String[] parts = text.split("\\.", -1);
        if (settings.oauth().provider() != null || parts.length != 3) {
            return true;
        }
        try {
            JsonNode claims = Json.MAPPER.readTree(Base64.getUrlDecoder().decode(parts[1]));
            return !claims.isObject() || claims.has("grant_key");
        } catch (IllegalArgumentException | JacksonException damaged) {
            return true;
        }
    }

    private boolean isAnotherBackendsKey(String text, ServedCatalogue catalogue) {
        return !hasPrefixOf(catalogue.settings(), text)
                && settings.catalogues().stream().anyMatch(other -> hasPrefixOf(other, text));
    }

    private static boolean hasPrefixOf(CatalogueSettings catalogue, String text) {
        BackendContract.KeyCheck keys = catalogue.contract().backend().keys();
        return keys != null && text.startsWith(keys.prefix());
    }

    /** A catalogue that takes own keys holds no credential of its own, but for a service key. */
    private static Stream<Secret> secretsIn(Settings settings) {
        OAuthSettings oauth = settings.oauth();
        StandaloneSettings standalone = settings.standalone();
        Stream<@Nullable Secret> general = Stream.of(
                oauth.secret(),
                oauth.previousSecret(),
                oauth.provider() == null ? null : oauth.provider().clientSecret(),
                standalone == null ? null : standalone.metricsToken());
        return Stream.concat(
                general.filter(Objects::nonNull), settings.catalogues().stream().flatMap(NeverForwarded::secretsOf));
    }

    private static Stream<Secret> secretsOf(CatalogueSettings catalogue) {
        RemoteBackend remote = catalogue.remote();
        OAuthClient client = remote == null ? null : remote.anyClient();
        Stream<@Nullable Secret> single = Stream.of(
                catalogue.serviceKey(),
                remote == null ? null : remote.credential(),
                client == null ? null : client.secret(),
                catalogue.actAs() instanceof ActAs.Exchange exchange ? exchange.clientSecret() : null);
        return Stream.of(
                        single.filter(Objects::nonNull),
                        catalogue.actAs() instanceof ActAs.Connect connect
                                ? connect.secrets().stream()
                                : Stream.<Secret>empty(),
                        remote == null ? Stream.<Secret>empty() : remote.schemeCredentials().values().stream())
                .flatMap(some -> some);
    }
}
