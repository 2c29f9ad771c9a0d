package dev.chartermcp.pact;

import au.com.dius.pact.core.pactbroker.PactBrokerClient;
import au.com.dius.pact.core.pactbroker.PactBrokerClientConfig;
import au.com.dius.pact.core.pactbroker.PublishConfiguration;
import dev.chartermcp.common.Variables;
import dev.chartermcp.pact.model.Pact;
import dev.chartermcp.pact.record.Recorder;
import dev.chartermcp.pact.source.PactSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Sends a pact to a Pact Broker. Credentials come from the variables that Pact's other tools read. */
@Command(
        name = "publish",
        description = {
            "Publishes the pact to a Pact Broker.",
            "It signs in with PACT_BROKER_TOKEN, or PACT_BROKER_USERNAME and PACT_BROKER_PASSWORD."
        })
final class PublishCommand implements Callable<Integer> {

    private final Variables variables;

    @Spec
    private CommandSpec spec;

    @Mixin
    private final CatalogueOption catalogue = new CatalogueOption();

    @Option(names = "--broker-url", required = true, paramLabel = "URL", description = "The broker.")
    private String brokerUrl;

    @Option(
            names = "--consumer-version",
            required = true,
            paramLabel = "VERSION",
            description = "Of the contracts, such as their commit.")
    private String version;

    @Option(
            names = "--branch",
            required = true,
            paramLabel = "BRANCH",
            description = "That the version was built from.")
    private String branch;

    PublishCommand(Variables variables) {
        this.variables = variables;
    }

    @Override
    public Integer call() throws IOException {
        PactSource source = catalogue.source();
        var broker = new PactBrokerClient(
                catalogue.url("--broker-url", brokerUrl).toString(),
                new HashMap<>(authentication()),
                new PactBrokerClientConfig());
        Pact pact = Recorder.record(source);
        Path folder = Files.createTempDirectory("charter-pact");
        Path file = pact.writeInto(folder);
        try {
            broker.uploadPactFile(file.toFile(), new PublishConfiguration(version, List.of(), branch))
                    .unwrap();
        } catch (Exception refused) {
            throw new IOException(
                    "The broker did not take the pact: " + ExceptionUtils.getRootCauseMessage(refused), refused);
        } finally {
            Files.delete(file);
            Files.delete(folder);
        }
        spec.commandLine()
                .getOut()
                .printf(
                        "Published the pact with %s as version %s on %s.%n",
                        source.catalogue().name(), version, branch);
        return 0;
    }

    private Map<String, List<String>> authentication() {
        return variables
                .text("PACT_BROKER_TOKEN")
                .map(token -> List.of("bearer", token))
                .or(() -> variables
                        .text("PACT_BROKER_USERNAME")
                        .map(user -> List.of(
                                "basic",
                                user,
                                variables.text("PACT_BROKER_PASSWORD").orElse(""))))
                .map(scheme -> Map.of("authentication", scheme))
                .orElse(Map.of());
    }
}
