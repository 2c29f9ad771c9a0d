package dev.chartermcp.embedded.host;

import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.BackendFolder;
import dev.chartermcp.embedded.EmbeddedBackend;
import dev.chartermcp.spi.contract.BackendContract;
import java.util.List;
import java.util.Optional;

/** The ways to start an embedded backend. Each blocks until it can be called. */
public final class BackendHost {
    private BackendHost() {}

    /** Runs the backend, or uses the process that already runs it on this {@code DATA_DIR} until that one exits. */
    public static BackendHandle share(EmbeddedBackend backend, Variables variables) {
        return new SharedBackend(backend, variables, ownership(backend, variables));
    }

    /**
     * Runs the backend for servers that are started separately. They present the value of its catalogue's credential
     * setting, as they would to the real backend.
     *
     * @param port 0 for any free one
     * @param extraComponents classes to add to its context
     */
    public static RunningBackend alone(
            EmbeddedBackend backend, Variables variables, int port, Class<?>... extraComponents) {
        BackendContract contract = backend.contract();
        Optional<String> secret = variables.text(contract.credentialSetting());
        if (secret.isEmpty()) {
            variables.problem(
                    contract.credentialSetting() + " must hold the secret that callers of this backend present.");
        }
        Ownership ownership = ownership(backend, variables);
        var credentials = new ServiceCredentials(
                List.of(secret.orElseThrow(), ownership.secret()), variables.text(contract.authHeaderSetting()));
        return own(backend, variables, ownership, credentials, port, extraComponents);
    }

    /** Runs the backend in this process on a free port, for a caller that needs its beans. */
    public static RunningBackend own(EmbeddedBackend backend, Variables variables, Class<?>... extraComponents) {
        Ownership ownership = ownership(backend, variables);
        return own(backend, variables, ownership, ServiceCredentials.bearer(ownership.secret()), 0, extraComponents);
    }

    private static RunningBackend own(
            EmbeddedBackend backend,
            Variables variables,
            Ownership ownership,
            ServiceCredentials credentials,
            int port,
            Class<?>... extraComponents) {
        if (!ownership.tryAcquire()) {
            throw new InvalidSettingsException(
                    List.of("Another process already runs the %s backend on %s. Stop it, or set another DATA_DIR."
                            .formatted(backend.catalogue(), variables.dataDir())));
        }
        RunningBackend running = new RunningBackend(ownership, credentials, port);
        running.start(backend, variables, extraComponents);
        return running;
    }

    private static Ownership ownership(EmbeddedBackend backend, Variables variables) {
        if (variables.production()) {
            variables.problem("The embedded backends never run in production, and NODE_ENV is production.");
        }
        variables.check();
        return new Ownership(BackendFolder.of(backend.catalogue(), variables));
    }
}
