package dev.chartermcp.pact.model;

import dev.chartermcp.spi.contract.Catalogue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** All that Charter relies on in one catalogue's backend. */
public record Pact(Catalogue catalogue, List<PactInteraction> interactions) {
    /** Writes it into {@code folder}, under the name that Pact's tools would give it. */
    public Path writeInto(Path folder) throws IOException {
        Files.createDirectories(folder);
        Path file = folder.resolve(PactJson.CONSUMER + "-" + catalogue.name() + ".json");
        return Files.writeString(file, PactJson.of(this).toPrettyString().replace("\r\n", "\n") + "\n");
    }
}
