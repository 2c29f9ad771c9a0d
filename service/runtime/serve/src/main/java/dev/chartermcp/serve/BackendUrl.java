package dev.chartermcp.serve;

import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Settles, once for the life of the process, where the backend of a source's only catalogue is. */
final class BackendUrl {
    private BackendUrl() {}

    /** {@code given} comes first, then the catalogue's own setting, and then a server that the description may name. */
    static Launch settle(Launch launch, Reading reading, @Nullable String given) {
        if (reading.catalogues().size() > 1) {
            if (given != null) {
                throw new MisuseException(reading.catalogues().stream()
                        .map(catalogue -> catalogue.backend().urlSetting())
                        .collect(Collectors.joining(", ", "--url is for one catalogue. For these, set any of ", ".")));
            }
            return launch;
        }
        Catalogue catalogue = reading.catalogues().get(0);
        String setting = catalogue.backend().urlSetting();
        if (given != null) {
            return launch.withVariable(setting, given);
        }
        if (launch.reader().properties().of(catalogue.name()).url() != null) {
            return launch;
        }
        DescribedServer described = reading.server();
        if (described != null && described.trusted()) {
            return launch.withVariable(setting, described.url());
        }
        throw new MisuseException("Say where the backend is: give its whole base URL with --url, or set %s.%s"
                .formatted(
                        setting,
                        described == null
                                ? ""
                                : Diagnostic.oneLine(" The description suggests: --url " + described.url())));
    }
}
