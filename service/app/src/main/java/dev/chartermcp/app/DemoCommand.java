package dev.chartermcp.app;

import dev.chartermcp.common.Environment;
import dev.chartermcp.local.ignitionrag.IgnitionRagBackend;
import dev.chartermcp.server.Serving;
import dev.chartermcp.server.settings.Settings;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** Serves as usual, with something to try already in the embedded backend. */
@Command(name = "demo", description = "Loads sample documents and a workflow that needs no model, then serves.")
final class DemoCommand implements Callable<Integer> {
    private final Environment environment;

    DemoCommand(Environment environment) {
        this.environment = environment;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Settings settings = Charter.settings(environment);
        if (settings.catalogues().stream()
                .noneMatch(one -> one.name().equals(IgnitionRagBackend.CATALOGUE) && one.remote() == null)) {
            environment.problem(
                    "The demo writes to the embedded IgnitionRAG backend only. Unset BACKEND_URL, EH_API_URL and CATALOGUE.");
        }
        environment.check();
        Serving.configureLogging(settings);
        var charter = new Charter(settings, environment);
        try {
            new Demo(charter.embedded(IgnitionRagBackend.CATALOGUE).orElseThrow()).load();
        } catch (RuntimeException | IOException failure) {
            charter.close();
            throw failure;
        }
        System.out.println(Demo.PROMPTS);
        Serving.run(settings, charter.server(), charter::close);
        return 0;
    }
}
