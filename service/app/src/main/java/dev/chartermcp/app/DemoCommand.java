package dev.chartermcp.app;

import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.boot.standalone.Serving;
import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.embedded.ignitionrag.IgnitionRagBackend;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** Serves as usual, with something to try already in the embedded backend. */
@Command(name = "demo", description = "Loads sample documents and a workflow that needs no model, then serves.")
final class DemoCommand implements Callable<Integer> {
    private final Launch launch;

    DemoCommand(Launch launch) {
        this.launch = launch;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Settings settings = Charter.settings(launch);
        if (settings.catalogues().stream()
                .noneMatch(one -> one.name().equals(IgnitionRagBackend.CATALOGUE) && one.remote() == null)) {
            throw new InvalidSettingsException(
                    List.of(
                            "The demo writes to the embedded IgnitionRAG backend only. Unset BACKEND_URL, EH_API_URL and CATALOGUE."));
        }
        launch.configureLogging(settings);
        var charter = new Charter(settings, launch);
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
