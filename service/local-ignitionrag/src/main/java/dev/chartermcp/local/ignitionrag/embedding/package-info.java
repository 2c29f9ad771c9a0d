/** Turns text into vectors, on this machine. */
@NullMarked
package dev.chartermcp.local.ignitionrag.embedding;

import org.jspecify.annotations.NullMarked;
