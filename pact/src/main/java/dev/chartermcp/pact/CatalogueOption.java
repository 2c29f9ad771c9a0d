package dev.chartermcp.pact;

import dev.chartermcp.common.Variables;
import dev.chartermcp.pact.source.PactSource;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code --catalogue} that every command takes. */
final class CatalogueOption {

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--catalogue",
            required = true,
            paramLabel = "NAME",
            description = "Whose backend, such as ignitionrag.")
    private String name;

    PactSource source() {
        return Optional.of(name.strip().toLowerCase(Locale.ROOT))
                .filter(catalogue -> catalogue.matches("[a-z0-9_-]+"))
                .flatMap(PactSource::load)
                .orElseThrow(() -> misuse("This kit has no pact for a catalogue named \"%s\".".formatted(name)));
    }

    ParameterException misuse(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    /** {@code text} as an http or https URL. */
    URI url(String option, String text) {
        return new Variables(Map.of(option, text))
                .url(option)
                .filter(url -> url.getHost() != null)
                .orElseThrow(
                        () -> misuse(option + " must be an http or https URL with no user name, query or fragment."));
    }
}
