/** The local user's console: the tools, what lint has found, and calls with their backend exchanges. */
@NullMarked
package dev.chartermcp.boot.console;

import org.jspecify.annotations.NullMarked;
