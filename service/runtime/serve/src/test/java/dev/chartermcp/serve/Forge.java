package dev.chartermcp.serve;

import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.testing.TestClient;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A description with several schemes, and with every place in which an argument could name another user. */
final class Forge {

    private Forge() {}

    static SourceServer.Options in(Path folder, String url) throws IOException {
        try (InputStream description = Forge.class.getResourceAsStream("/acting/forge.yaml")) {
            Path file = Files.write(folder.resolve("forge.yaml"), description.readAllBytes());
            return new SourceServer.Options(file.toString(), null, url);
        }
    }

    static TestClient userOf(ServedSource served, String user) {
        return TestClient.of(served.server.port())
                .as(served.server
                        .bean(ServerKeys.class)
                        .create("forge", user, Scope.ALL)
                        .block());
    }
}
