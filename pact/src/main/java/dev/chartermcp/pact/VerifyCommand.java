package dev.chartermcp.pact;

import dev.chartermcp.codegen.diagnostics.Diagnostic;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.pact.model.PactInteraction;
import dev.chartermcp.pact.model.StateUse;
import dev.chartermcp.pact.record.Recorder;
import dev.chartermcp.pact.source.PactSource;
import dev.chartermcp.pact.verify.JUnitReport;
import dev.chartermcp.pact.verify.Outcome;
import dev.chartermcp.pact.verify.Provider;
import dev.chartermcp.pact.verify.Verifier;
import dev.chartermcp.spi.Caller;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Exits 0 if the backend honours all that was tried, 1 if not, and 2 if nothing could be tried. */
@Command(
        name = "verify",
        description = {
            "Replays the pact against a backend. WITH --state-url THIS WRITES DATA: use a disposable one.",
            "The backend's credential comes from the variables that the server reads, such as SHOP_TOKEN."
        })
final class VerifyCommand implements Callable<Integer> {
    private final Map<String, String> variables;

    @Spec
    private CommandSpec spec;

    @Mixin
    private final CatalogueOption catalogue = new CatalogueOption();

    @Option(names = "--url", required = true, paramLabel = "URL", description = "The backend's whole base URL.")
    private String url;

    @Option(
            names = "--state-url",
            paramLabel = "URL",
            description = "Where it sets up provider states. Without it, only reads that need no state are sent.")
    private @Nullable String stateUrl;

    @Option(names = "--report", paramLabel = "FILE", description = "The JUnit XML to write. Default: ${DEFAULT-VALUE}.")
    private Path report = Path.of("charter-pact.xml");

    @Option(
            names = "--without",
            split = "\\s*,\\s*",
            splitSynopsisLabel = ",",
            paramLabel = "FEATURE",
            description = "Optional features that the backend lacks, or toolsets or tools whose interactions to skip.")
    private List<String> without = new ArrayList<>();

    @Option(names = "--user", paramLabel = "USER", description = "Who is calling, where no state gives userId.")
    private @Nullable String user;

    @Option(names = "--org", paramLabel = "ORG", description = "Likewise, for organizationId.")
    private @Nullable String organization;

    VerifyCommand(Map<String, String> variables) {
        this.variables = variables;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        URI backend = catalogue.url("--url", url);
        URI states = stateUrl == null ? null : catalogue.url("--state-url", stateUrl);
        PactSource source = catalogue.source();
        Set<String> skipped = skipped(source);
        List<Outcome> outcomes = new ArrayList<>();
        try (var provider = new Provider(source.catalogue(), backend, variables)) {
            var verifier = new Verifier(provider, states, caller(source));
            for (PactInteraction interaction : Recorder.record(source).interactions()) {
                outcomes.add(
                        skipped.contains(interaction.name())
                                ? Outcome.skipped(interaction, "--without names it.")
                                : verifier.verify(interaction));
                print(interaction, outcomes.get(outcomes.size() - 1));
            }
        }
        JUnitReport.write(report, source.catalogue().name(), outcomes);
        return summarise(outcomes);
    }

    /** The names of the interactions that need a feature of {@code --without}, or that only its tools send. */
    private Set<String> skipped(PactSource source) {
        Set<String> features = source.preamble().features().keySet();
        // A toolset that is named like a feature means the feature.
        List<String> others = new ArrayList<>(without);
        others.removeAll(features);
        Set<String> leftOut = new HashSet<>();
        for (String name : others) {
            List<String> tools = source.contract().tools().stream()
                    .filter(tool -> tool.name().equals(name) || tool.toolset().equals(name))
                    .map(ToolContract::name)
                    .toList();
            if (tools.isEmpty()) {
                throw catalogue.misuse(
                        "--without takes a toolset, a tool, or any of the features %s.".formatted(features));
            }
            leftOut.addAll(tools);
        }
        return source.headings().stream()
                .filter(heading -> without.contains(heading.feature())
                        || (!heading.tools().isEmpty() && leftOut.containsAll(heading.tools())))
                .map(PactInteraction.Heading::name)
                .collect(Collectors.toSet());
    }

    private Map<String, String> caller(PactSource source) {
        Map<String, String> caller = new HashMap<>();
        caller.put(StateUse.USER, user == null ? source.placeholders().valueOf(StateUse.USER) : user.strip());
        caller.put(
                StateUse.ORGANIZATION,
                organization == null ? source.placeholders().valueOf(StateUse.ORGANIZATION) : organization.strip());
        if (!caller.values().stream().allMatch(Caller::isValidId)) {
            throw catalogue.misuse("--org and --user must be " + Caller.VALID_ID + ".");
        }
        return caller;
    }

    private void print(PactInteraction interaction, Outcome outcome) {
        PrintWriter out = spec.commandLine().getOut();
        String verdict = outcome.skipped() ? "skipped" : outcome.failed() ? "FAILED" : "ok";
        out.printf(
                "%-7s %s (%s)%n",
                verdict,
                Diagnostic.oneLine(interaction.name()),
                interaction.operation().id());
        Stream.concat(outcome.problems().stream(), outcome.notes().stream())
                .forEach(line -> out.printf("          %s%n", Diagnostic.oneLine(line)));
    }

    private int summarise(List<Outcome> outcomes) {
        PrintWriter out = spec.commandLine().getOut();
        long failed = outcomes.stream().filter(Outcome::failed).count();
        long skipped = outcomes.stream().filter(Outcome::skipped).count();
        long passed = outcomes.size() - failed - skipped;
        out.printf("%n%d passed, %d failed, %d skipped. The report is %s.%n", passed, failed, skipped, report);
        if (stateUrl == null && skipped > 0) {
            out.println("With no --state-url, all that writes or needs a provider state was left out.");
        }
        if (passed + failed == 0) {
            out.println("Nothing was verified.");
            return 2;
        }
        return failed == 0 ? 0 : 1;
    }
}
