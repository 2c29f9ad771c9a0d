/** Serves the contracts that this server was built from. */
@NullMarked
package dev.chartermcp.server.contracts;

import org.jspecify.annotations.NullMarked;
