/** Starts the adapter and wires its parts. */
@NullMarked
package dev.chartermcp.server;

import org.jspecify.annotations.NullMarked;
