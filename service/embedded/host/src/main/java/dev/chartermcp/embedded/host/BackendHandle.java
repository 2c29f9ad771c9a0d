package dev.chartermcp.embedded.host;

import java.net.URI;

/** The way to a running backend, whichever process runs it. */
public interface BackendHandle extends AutoCloseable {
    /** Never blocks. Ask for each request: it changes when another process takes the backend over. */
    URI url();

    /** The Bearer token that the backend requires. It never changes. */
    String secret();

    @Override
    void close();
}
