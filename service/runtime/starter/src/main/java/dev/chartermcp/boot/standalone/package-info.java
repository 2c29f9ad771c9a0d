/** Starts the adapter and wires its parts. */
@NullMarked
package dev.chartermcp.boot.standalone;

import org.jspecify.annotations.NullMarked;
