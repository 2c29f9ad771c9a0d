/** Turns text into vectors, on this machine. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.embedding;

import org.jspecify.annotations.NullMarked;
