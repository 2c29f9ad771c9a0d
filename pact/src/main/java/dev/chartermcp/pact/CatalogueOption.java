package dev.chartermcp.pact;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.source.Folders;
import dev.chartermcp.common.Variables;
import dev.chartermcp.pact.source.PactSource;
import dev.chartermcp.pact.source.ProjectPacts;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options by which every command chooses its pact. */
final class CatalogueOption {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--contracts",
            paramLabel = "FOLDER",
            description = "A catalogue's folder, or a folder of them. Default: the catalogues that the kit holds.")
    private @Nullable String contracts;

    @Option(names = "--catalogue", paramLabel = "NAME", description = "Whose backend, if there are several.")
    private @Nullable String name;

    @Option(names = "--pacts", paramLabel = "FOLDER", description = "Hand-written interactions to add.")
    private @Nullable String pacts;

    PactSource source() throws IOException {
        if (contracts != null) {
            return withPacts(chosenIn(folder(contracts)), List.of());
        }
        try (var builtIn = new BuiltInFiles()) {
            String chosen = choose(builtIn.names(), "This kit has", " For your own, give --contracts FOLDER.");
            return withPacts(chosenIn(builtIn.contractsOf(chosen)), List.of(builtIn.pactsOf(chosen)));
        }
    }

    ParameterException misuse(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    /** {@code text} as an http or https URL. */
    URI url(String option, String text) {
        return new Variables(Map.of(option, text))
                .url(option)
                .orElseThrow(
                        () -> misuse(option + " must be an http or https URL with no user name, query or fragment."));
    }

    private CatalogueContract chosenIn(Path folder) {
        List<CatalogueContract> all = ProjectPacts.linted(folder);
        List<String> names = all.stream().map(CatalogueContract::name).toList();
        return all.get(names.indexOf(choose(names, folder + " has", "")));
    }

    private String choose(List<String> names, String holder, String advice) {
        if (name == null && names.size() == 1) {
            return names.get(0);
        }
        String typed = name == null ? "" : name.strip().toLowerCase(Locale.ROOT);
        if (!names.contains(typed)) {
            throw misuse("%s %s %s.%s"
                    .formatted(
                            name == null
                                    ? "Choose a catalogue with --catalogue."
                                    : "There is no catalogue named \"%s\".".formatted(name),
                            holder,
                            String.join(", ", names),
                            advice));
        }
        return typed;
    }

    private PactSource withPacts(CatalogueContract contract, List<Path> builtIn) {
        List<Path> folders = new ArrayList<>(builtIn);
        if (pacts != null) {
            Path given = folder(pacts);
            Path own = given.resolve(contract.name());
            if (Files.isDirectory(own) && PactSource.hasFiles(given)) {
                throw misuse("%s has both YAML files and the folder %s. Move them there."
                        .formatted(given, Folders.nameOf(own)));
            }
            if (!Files.isDirectory(own) && !PactSource.hasFiles(given)) {
                throw misuse("--pacts: there are no YAML files in %s, and no folder %s.".formatted(given, own));
            }
            folders.add(Files.isDirectory(own) ? own : given);
        }
        return PactSource.of(contract, folders);
    }

    /** A shell does not expand the tilde of {@code --contracts=~/c}. */
    private static Path folder(String typed) {
        return typed.startsWith("~/") ? Variables.pathOf(typed) : Path.of(typed);
    }
}
