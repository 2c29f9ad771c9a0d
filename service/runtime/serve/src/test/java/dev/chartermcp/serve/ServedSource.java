package dev.chartermcp.serve;

import dev.chartermcp.boot.standalone.CharterServer;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.boot.standalone.Logging;
import dev.chartermcp.codegen.diagnostics.Progress;
import dev.chartermcp.core.auth.LocalKey;
import dev.chartermcp.testing.TestClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** {@code serve} in this process, on a free loopback port. */
final class ServedSource implements AutoCloseable {
    /** What it has said of each reload. */
    final List<String> said = new CopyOnWriteArrayList<>();

    final SourceServer source;
    final CharterServer server;

    /** {@code settings} are {@code NAME=value}. */
    ServedSource(SourceServer.Options options, Path dataDir, String... settings) throws IOException {
        source = prepare(options, dataDir, said::add, settings);
        server = source.start();
    }

    /** All but listening. */
    static SourceServer prepare(SourceServer.Options options, Path dataDir, Consumer<String> out, String... settings)
            throws IOException {
        Map<String, String> variables = new HashMap<>(Map.of(
                "PORT",
                "0",
                "MCP_HOST",
                "127.0.0.1",
                "DATA_DIR",
                dataDir.toString(),
                "RATE_LIMIT_MAX",
                "1000000",
                "RATE_LIMIT_GLOBAL",
                "0",
                "RATE_LIMIT_TOOL",
                "0",
                "RATE_LIMIT_AI",
                "0"));
        Stream.of(settings).map(setting -> setting.split("=", 2)).forEach(pair -> variables.put(pair[0], pair[1]));
        Logging.configure("error", Logging.Target.STDOUT);
        return new SourceServer(options, new Launch(ServedSource.class, variables, Map.of()), Progress.NONE, out);
    }

    String localKey() {
        return server.bean(LocalKey.class).value().orElseThrow().value();
    }

    /** The local user's. */
    TestClient client() {
        return TestClient.of(server.port()).as(localKey());
    }

    @Override
    public void close() {
        source.close();
    }
}
