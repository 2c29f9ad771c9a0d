package dev.chartermcp.core.settings;

import dev.chartermcp.core.catalogue.ClassPathCatalogues;
import dev.chartermcp.common.Variables;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who is served over stdio. With neither a key nor a user it is the development user of an embedded backend.
 *
 * @param key for a catalogue whose backend issues keys
 * @param userId for any other
 */
public record StdioSettings(
        CatalogueSettings catalogue,
        @Nullable Secret key,
        @Nullable String userId) {

    /** The one catalogue to serve, if any has a backend. It is chosen first, so that the others' settings go unread. */
    static List<Catalogue> choose(Variables variables, List<Catalogue> configured) {
        if (configured.isEmpty()) {
            return configured;
        }
        List<String> names = configured.stream().map(Catalogue::name).toList();
        return List.of(configured.get(names.indexOf(variables.choice("CATALOGUE", names.get(0), names))));
    }

    static StdioSettings read(Variables variables, CatalogueSettings catalogue) {
        boolean keyed = catalogue.contract().backend().keys() != null;
        String setting = ClassPathCatalogues.settingName(catalogue.contract(), keyed ? "API_KEY" : "USER_ID");
        String value = variables.text(setting).orElse(null);
        if (value == null && catalogue.remote() != null) {
            variables.problem(setting + " is missing: over stdio it says who is calling.");
        }
        if (value != null && !Caller.isValidId(value)) {
            variables.problem(setting + " must be " + Caller.VALID_ID + ".");
        }
        return keyed
                ? new StdioSettings(catalogue, Secret.read(variables, setting), null)
                : new StdioSettings(catalogue, null, value);
    }
}
