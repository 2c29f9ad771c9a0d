package dev.chartermcp.app;

import dev.chartermcp.app.states.PactBackend;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.boot.standalone.Serving;
import dev.chartermcp.embedded.EmbeddedBackend;
import dev.chartermcp.embedded.host.BackendHost;
import dev.chartermcp.embedded.host.RunningBackend;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs one embedded backend alone, for a server or a pact verifier that is started separately. */
@Command(name = "backend", description = "Runs one embedded backend alone. Its credential setting holds the secret.")
final class BackendCommand implements Callable<Integer> {
    private final Launch launch;

    @Parameters(paramLabel = "CATALOGUE", description = "The catalogue whose backend to run.")
    private String catalogue = "";

    @Option(names = "--port", required = true, paramLabel = "N", description = "A loopback port, or 0 for any.")
    private int port;

    @Option(
            names = "--pact-states",
            description = "Adds Pact's provider states, with a scripted model. For verification only.")
    private boolean pactStates;

    BackendCommand(Launch launch) {
        this.launch = launch;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        EmbeddedBackend backend = Charter.backend(catalogue).orElse(null);
        if (backend == null || port < 0 || port > 65_535) {
            System.err.printf(
                    "CATALOGUE must be one of %s, and --port from 0 to 65535.%n",
                    Charter.BACKENDS.stream().map(EmbeddedBackend::catalogue).toList());
            return CommandLine.ExitCode.USAGE;
        }
        Runnable stop;
        URI url;
        if (pactStates) {
            var running = new PactBackend(backend, launch.variables(), port);
            System.out.printf("Provider states are set at %s%n", running.stateUrl());
            stop = running::close;
            url = running.url();
        } else {
            RunningBackend running = BackendHost.alone(backend, Charter.variablesOf(launch), port);
            stop = running::close;
            url = running.url();
        }
        System.out.printf("The %s backend is listening at %s%n", backend.catalogue(), url);
        Serving.onShutdown(stop).await();
        return 0;
    }
}
