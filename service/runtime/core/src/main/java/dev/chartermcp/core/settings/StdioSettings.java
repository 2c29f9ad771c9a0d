package dev.chartermcp.core.settings;

import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who is served over stdio. With neither a key nor a user it is the development user of an embedded backend.
 *
 * @param key for a catalogue whose backend issues keys, whose callers have organisations, or that acts by own-key
 * @param userId for any other
 */
public record StdioSettings(
        CatalogueSettings catalogue,
        @Nullable Secret key,
        @Nullable String userId) {
    /** The one catalogue to serve, if any has a backend. It is chosen first, so that the others' settings go unread. */
    static List<Catalogue> choose(SettingsReader reader, List<Catalogue> configured) {
        if (configured.isEmpty()) {
            return configured;
        }
        List<String> names = configured.stream().map(Catalogue::name).toList();
        String chosen = reader.choice(
                Setting.STANDALONE + "catalogue",
                reader.properties().standalone().catalogue(),
                names);
        return List.of(configured.get(names.indexOf(chosen)));
    }

    static StdioSettings read(SettingsReader reader, CatalogueSettings catalogue) {
        CharterProperties.Catalogue given = reader.properties().of(catalogue.name());
        boolean keyed = catalogue.needsKeyOverStdio();
        String setting = Catalogue.settingPrefix(catalogue.name()) + (keyed ? "API_KEY" : "USER_ID");
        Secret key = keyed ? given.apiKey() : null;
        String userId = keyed ? null : given.userId();
        String value = key == null ? userId : key.value();
        if (value == null && catalogue.remote() != null) {
            reader.problem(setting + " is missing: over stdio it says who is calling.");
        }
        // A backend's own keys may be longer than an id, and may hold spaces.
        if (value != null && !Caller.isValidId(value) && !(catalogue.actAs() instanceof ActAs.OwnKey)) {
            reader.problem(setting + " must be " + Caller.VALID_ID + ".");
        }
        return new StdioSettings(catalogue, key, userId);
    }
}
