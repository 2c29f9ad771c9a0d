package dev.chartermcp.oauth.signin;

import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.settings.ActAs;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.spi.contract.BackendContract;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * What a page says of the key that it asks for. It is public for the templates' sake.
 *
 * @param example how such a key starts
 * @param own whether it is the user's own at the backend
 * @param printed whether a key that start-up prints will do
 * @param command makes one, for whoever runs a server outside production
 */
public record KeyField(
        String example,
        boolean own,
        boolean printed,
        @Nullable String command) {

    static KeyField of(ServedCatalogue catalogue, Settings settings) {
        BackendContract.KeyCheck keys = catalogue.contract().backend().keys();
        if (catalogue.settings().actAs() instanceof ActAs.OwnKey) {
            return new KeyField(keys == null ? "" : keys.prefix() + "…", true, false, null);
        }
        boolean trial = !settings.production() && settings.standalone() != null;
        boolean printed = trial && settings.http().publicUrl() == null;
        if (keys != null && catalogue.settings().backendChecksKeys()) {
            boolean embedded = catalogue.settings().remote() == null;
            return new KeyField(
                    keys.prefix() + "…", false, printed, trial && embedded ? "keys create --org ORG" : null);
        }
        String command = "keys create --catalogue %s%s --user NAME"
                .formatted(catalogue.name(), catalogue.contract().hasOrganizations() ? " --org ORG" : "");
        return new KeyField(ServerKeys.PREFIX + "…", false, printed, trial ? command : null);
    }

    /** The identity provider's host, unless users sign in to this catalogue with a key. */
    static @Nullable String providerFor(ServedCatalogue catalogue, Settings settings) {
        var provider = settings.oauth().provider();
        return provider == null || catalogue.settings().actAs() instanceof ActAs.OwnKey
                ? null
                : URI.create(provider.issuer()).getAuthority();
    }
}
