package dev.chartermcp.core.settings;

import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * A backend that someone else runs.
 *
 * @param authHeader the header that carries the credential, if not {@code Authorization: Bearer}
 */
public record RemoteBackend(
        URI url, Secret credential, @Nullable String authHeader) {
    /** Whether the operator has set either half of the pair. */
    static boolean attempted(CharterProperties.Catalogue given) {
        return given.url() != null || given.token() != null;
    }

    static @Nullable RemoteBackend read(SettingsReader reader, Catalogue catalogue) {
        CharterProperties.Catalogue given = reader.properties().of(catalogue.name());
        BackendContract names = catalogue.backend();
        String prefix = Setting.prefixOf(catalogue);
        Secret credential = given.token();
        if (given.url() == null || credential == null) {
            reader.problem("%s is missing: %s needs both %s and %s."
                    .formatted(
                            credential == null ? names.credentialSetting() : names.urlSetting(),
                            catalogue.title(),
                            names.urlSetting(),
                            names.credentialSetting()));
        }
        URI url = reader.url(prefix + "url", given.url());
        if (credential != null && !credential.value().matches("[ -~]+")) {
            reader.problem(reader.nameOf(prefix + "token") + " must be printable ASCII, as it is sent in a header.");
        }
        String header = "Authorization".equalsIgnoreCase(given.authHeader()) ? null : given.authHeader();
        if (header != null && !header.matches("[\\w-]+")) {
            reader.problem(
                    reader.nameOf(prefix + "auth-header") + " must be a header's name alone, such as X-API-Key.");
        }
        return url == null || credential == null ? null : new RemoteBackend(url, credential, header);
    }
}
