package dev.chartermcp.server.backend;

import dev.chartermcp.server.observe.Trace;
import dev.chartermcp.spi.Caller;
import org.jspecify.annotations.Nullable;

/**
 * On whose behalf a backend is called.
 *
 * @param caller absent for the server's own requests, such as validating a key
 */
public record Sender(@Nullable Caller caller, Trace trace) {}
