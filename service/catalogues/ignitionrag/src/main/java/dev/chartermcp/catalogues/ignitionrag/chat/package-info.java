/** Turning an agent's stream of events into one answer. */
@NullMarked
package dev.chartermcp.catalogues.ignitionrag.chat;

import org.jspecify.annotations.NullMarked;
