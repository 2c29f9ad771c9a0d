package dev.chartermcp.core.settings;

import dev.chartermcp.common.Variables;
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
    static boolean attempted(Variables variables, Catalogue catalogue) {
        return variables.text(catalogue.backend().urlSetting()).isPresent()
                || variables.text(catalogue.backend().credentialSetting()).isPresent();
    }

    static @Nullable RemoteBackend read(Variables variables, Catalogue catalogue) {
        if (!attempted(variables, catalogue)) {
            return null;
        }
        BackendContract names = catalogue.backend();
        for (String name : List.of(names.urlSetting(), names.credentialSetting())) {
            if (variables.text(name).isEmpty()) {
                variables.problem("%s is missing: %s needs both %s and %s."
                        .formatted(name, catalogue.title(), names.urlSetting(), names.credentialSetting()));
            }
        }
        URI url = variables.url(names.urlSetting()).orElse(null);
        Secret credential = Secret.read(variables, names.credentialSetting());
        if (credential != null && !credential.value().matches("[ -~]+")) {
            variables.problem(names.credentialSetting() + " must be printable ASCII, as it is sent in a header.");
        }
        String header = variables
                .text(names.authHeaderSetting())
                .filter(name -> !name.equalsIgnoreCase("Authorization"))
                .orElse(null);
        if (header != null && !header.matches("[\\w-]+")) {
            variables.problem(names.authHeaderSetting() + " must be a header's name alone, such as X-API-Key.");
        }
        return url == null || credential == null ? null : new RemoteBackend(url, credential, header);
    }
}
