/** Runs an embedded backend on a loopback port, in one process at a time. */
@NullMarked
package dev.chartermcp.embedded.host;

import org.jspecify.annotations.NullMarked;
