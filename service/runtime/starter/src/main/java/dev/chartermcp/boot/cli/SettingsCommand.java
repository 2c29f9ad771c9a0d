package dev.chartermcp.boot.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.spi.contract.CatalogueIndex;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.springframework.core.io.ClassPathResource;
import picocli.CommandLine.Command;

/** The manual's page of settings, for whoever has only the jar. */
@Command(name = "settings", description = "Lists every setting, with its default.")
public final class SettingsCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException {
        System.out.print(new ClassPathResource(CatalogueIndex.SETTINGS).getContentAsString(UTF_8));
        return 0;
    }
}
