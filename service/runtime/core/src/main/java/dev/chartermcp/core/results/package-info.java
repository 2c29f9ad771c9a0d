/** Cuts a result into pages that clients accept, and keeps the later ones until they are asked for. */
@NullMarked
package dev.chartermcp.core.results;

import org.jspecify.annotations.NullMarked;
