package dev.chartermcp.boot.connect;

import org.jspecify.annotations.Nullable;

/**
 * How to connect one client.
 *
 * @param text what to paste or run, if there is anything
 */
public record ClientSetup(
        String client, String instruction, @Nullable String text) {}
