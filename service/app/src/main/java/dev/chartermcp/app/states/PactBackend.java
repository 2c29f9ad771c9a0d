package dev.chartermcp.app.states;

import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.EmbeddedBackend;
import dev.chartermcp.embedded.host.BackendHost;
import dev.chartermcp.embedded.host.RunningBackend;
import dev.chartermcp.embedded.ignitionrag.IgnitionRagBackend;
import dev.chartermcp.embedded.miadi.MiadiBackend;
import dev.chartermcp.spi.contract.BackendContract;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.util.FileSystemUtils;

/** An embedded backend that a Pact verifier can put into states. Its data is thrown away, unless DATA_DIR is set. */
public final class PactBackend implements AutoCloseable {

    private static final String LOOPBACK = "127.0.0.1";

    private static final Map<String, Class<? extends ProviderStates>> STATES =
            Map.of(IgnitionRagBackend.CATALOGUE, IgnitionRagStates.class, MiadiBackend.CATALOGUE, MiadiStates.class);

    private final Path scratch = Files.createTempDirectory("charter-pact");
    private final RunningBackend running;

    /** {@code port} may be 0, for any. */
    public PactBackend(EmbeddedBackend backend, Map<String, String> variables, int port) throws IOException {
        try {
            Class<? extends ProviderStates> states = STATES.get(backend.catalogue());
            if (states == null) {
                throw new InvalidSettingsException(
                        List.of("The " + backend.catalogue() + " backend has no provider states."));
            }
            int chosen = port == 0 ? freePort() : port;
            running = BackendHost.alone(
                    backend,
                    environment(backend.contract(), variables, chosen),
                    chosen,
                    states,
                    StateRoute.class,
                    StandIns.class);
        } catch (IOException | RuntimeException failure) {
            FileSystemUtils.deleteRecursively(scratch);
            throw failure;
        }
    }

    public URI url() {
        return running.url();
    }

    public URI stateUrl() {
        return url().resolve(StateRoute.PATH);
    }

    @Override
    public void close() {
        running.close();
        FileSystemUtils.deleteRecursively(scratch.toFile());
    }

    private Variables environment(BackendContract contract, Map<String, String> variables, int port)
            throws IOException {
        var given = new Variables(variables);
        String url = "http://" + LOOPBACK + ":" + port;
        Map<String, String> all = new HashMap<>(variables);
        all.put("DATA_DIR", given.text("DATA_DIR").orElse(scratch.toString()));
        all.put(contract.urlSetting(), url);
        all.put("LLM_BASE_URL", url + StandIns.MODEL_PATH);
        all.put("LLM_API_KEY", given.text(contract.credentialSetting()).orElse(""));
        all.put("LLM_MODEL", "scripted");
        all.put("MIADI_USER_ACCESS", MiadiStates.READER + "=read");
        all.put("OUTBOUND_ALLOWED_HOSTS", LOOPBACK);
        all.put("RESOURCES_FILE", SampleResources.writeInto(scratch).toString());
        return new Variables(all);
    }

    /** The backend must know its own URL before it starts, since the stand-ins are there. */
    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
