package dev.chartermcp.pact;

import dev.chartermcp.common.Variables;
import dev.chartermcp.pact.source.Interaction;
import dev.chartermcp.pact.source.PactSource;
import dev.chartermcp.pact.verify.JUnitReport;
import dev.chartermcp.pact.verify.Outcome;
import dev.chartermcp.pact.verify.Provider;
import dev.chartermcp.pact.verify.Verifier;
import dev.chartermcp.spi.contract.BackendContract;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Exits 0 if the backend honours the whole pact, and 1 if not. */
@Command(
        name = "verify",
        description = {
            "Replays the pact against a backend. THIS WRITES DATA: use a disposable one.",
            "The backend's credential comes from the variable that the server reads, such as MCP_API_KEY."
        })
final class VerifyCommand implements Callable<Integer> {

    private final Variables variables;

    @Spec
    private CommandSpec spec;

    @Mixin
    private final CatalogueOption catalogue = new CatalogueOption();

    @Option(names = "--url", required = true, paramLabel = "URL", description = "The backend.")
    private String url;

    @Option(
            names = "--state-url",
            required = true,
            paramLabel = "URL",
            description = "Where it sets up provider states.")
    private String stateUrl;

    @Option(names = "--report", paramLabel = "FILE", description = "The JUnit XML to write. Default: ${DEFAULT-VALUE}.")
    private Path report = Path.of("charter-pact.xml");

    @Option(
            names = "--without",
            split = ",",
            paramLabel = "FEATURE",
            description = "Optional features that the backend lacks.")
    private List<String> without = new ArrayList<>();

    VerifyCommand(Variables variables) {
        this.variables = variables;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        PactSource source = catalogue.source();
        Set<String> features = source.preamble().features().keySet();
        if (!features.containsAll(without)) {
            throw catalogue.misuse("--without takes any of " + features + ".");
        }
        List<Outcome> outcomes = new ArrayList<>();
        try (var verifier = new Verifier(source, provider(source.catalogue().backend()))) {
            for (var subject : source.bySubject().entrySet()) {
                for (Interaction interaction : subject.getValue()) {
                    outcomes.add(run(verifier, subject.getKey(), interaction));
                }
            }
        }
        JUnitReport.write(report, source.catalogue().name(), outcomes);
        long failed = outcomes.stream().filter(Outcome::failed).count();
        long skipped = outcomes.stream().filter(Outcome::skipped).count();
        spec.commandLine()
                .getOut()
                .printf(
                        "%n%d passed, %d failed, %d skipped. The report is %s.%n",
                        outcomes.size() - failed - skipped, failed, skipped, report);
        return failed == 0 ? 0 : 1;
    }

    private Outcome run(Verifier verifier, String subject, Interaction interaction) throws InterruptedException {
        long began = System.nanoTime();
        boolean skipped = without.contains(interaction.feature());
        List<String> problems = skipped ? List.of() : verifier.verify(interaction);
        PrintWriter out = spec.commandLine().getOut();
        String verdict = problems.isEmpty() ? "ok" : "FAILED";
        out.printf("%-7s %s (%s)%n", skipped ? "skipped" : verdict, interaction.name(), interaction.operation());
        problems.forEach(problem -> out.printf("          %s%n", problem));
        return new Outcome(subject, interaction.name(), skipped, problems, Duration.ofNanos(System.nanoTime() - began));
    }

    private Provider provider(BackendContract backend) {
        return new Provider(
                catalogue.url("--url", url),
                catalogue.url("--state-url", stateUrl),
                variables
                        .text(backend.credentialSetting())
                        .filter(credential -> credential.matches("[ -~]+"))
                        .orElseThrow(
                                () -> catalogue.misuse("Set %s to the secret that the backend expects from Charter."
                                        .formatted(backend.credentialSetting()))),
                authHeader(backend.authHeaderSetting()));
    }

    private @Nullable String authHeader(String setting) {
        String name = variables.text(setting).orElse(null);
        if (name != null && !name.matches("[\\w.-]+")) {
            throw catalogue.misuse(setting + " must be the name of a header, such as X-API-Key.");
        }
        return name;
    }
}
