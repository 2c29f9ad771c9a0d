package dev.chartermcp.embedded.host;

import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.Daemons;
import dev.chartermcp.embedded.EmbeddedBackend;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows whichever process owns a backend, and becomes the owner as soon as it can. */
final class SharedBackend implements BackendHandle {
    private static final Logger LOG = LoggerFactory.getLogger(SharedBackend.class);
    private static final Duration POLL = Duration.ofMillis(50);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final EmbeddedBackend backend;
    private final Variables variables;
    private final Ownership ownership;
    private volatile @Nullable URI url;
    private @Nullable RunningBackend running;
    private boolean closed;

    SharedBackend(EmbeddedBackend backend, Variables variables, Ownership ownership) {
        this.backend = backend;
        this.variables = variables;
        this.ownership = ownership;
        Instant deadline = Instant.now().plus(TIMEOUT);
        while (follow() && url == null) {
            if (Instant.now().isAfter(deadline)) {
                throw new InvalidSettingsException(
                        List.of("Another process holds the %s backend in %s but does not serve it."
                                .formatted(backend.catalogue(), variables.dataDir())));
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        Daemons.named(backend.catalogue() + "-takeover-").newThread(this::watch).start();
    }

    @Override
    public URI url() {
        return Objects.requireNonNull(url);
    }

    @Override
    public String secret() {
        return ownership.secret();
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (running != null) {
            running.close();
        }
    }

    private void watch() {
        while (true) {
            try {
                if (!follow()) {
                    return;
                }
                LockSupport.parkNanos(POLL.toNanos());
            } catch (RuntimeException e) {
                LOG.error("Could not take the {} backend over; trying again", backend.catalogue(), e);
                LockSupport.parkNanos(AFTER_FAILURE.toNanos());
            }
        }
    }

    /** Takes over if the backend has no owner, or else notes where the owner is. False once there is no one to follow. */
    private synchronized boolean follow() {
        if (closed || running != null) {
            return false;
        }
        if (!ownership.tryAcquire()) {
            ownership.ownerUrl().ifPresent(owner -> url = owner);
            return true;
        }
        RunningBackend own = new RunningBackend(ownership, ServiceCredentials.bearer(secret()), 0);
        url = own.url();
        own.start(backend, variables);
        running = own;
        return false;
    }
}
