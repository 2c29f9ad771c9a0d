package dev.chartermcp.server.settings;

import dev.chartermcp.common.Environment;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A backend that someone else runs.
 *
 * @param authHeader the header that carries the credential, if not {@code Authorization: Bearer}
 */
public record RemoteBackend(
        URI url, Secret credential, @Nullable String authHeader) {

    /** Whether the operator has set either half of the pair. */
    static boolean attempted(Environment environment, Catalogue catalogue) {
        return environment.text(catalogue.backend().urlSetting()).isPresent()
                || environment.text(catalogue.backend().credentialSetting()).isPresent();
    }

    static @Nullable RemoteBackend read(Environment environment, Catalogue catalogue) {
        if (!attempted(environment, catalogue)) {
            return null;
        }
        BackendContract names = catalogue.backend();
        for (String name : List.of(names.urlSetting(), names.credentialSetting())) {
            if (environment.text(name).isEmpty()) {
                environment.problem("%s is missing: %s needs both %s and %s."
                        .formatted(name, catalogue.title(), names.urlSetting(), names.credentialSetting()));
            }
        }
        URI url = environment.url(names.urlSetting()).orElse(null);
        Secret credential = Secret.read(environment, names.credentialSetting());
        if (credential != null && !credential.value().matches("[ -~]+")) {
            environment.problem(names.credentialSetting() + " must be printable ASCII, as it is sent in a header.");
        }
        String header = environment
                .text(names.authHeaderSetting())
                .filter(name -> !name.equalsIgnoreCase("Authorization"))
                .orElse(null);
        if (header != null && !header.matches("[\\w-]+")) {
            environment.problem(names.authHeaderSetting() + " must be a header's name alone, such as X-API-Key.");
        }
        return url == null || credential == null ? null : new RemoteBackend(url, credential, header);
    }
}
