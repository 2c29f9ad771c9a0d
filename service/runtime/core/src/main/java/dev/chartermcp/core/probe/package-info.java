/** Tries a real backend against its contract, with reads only. */
@NullMarked
package dev.chartermcp.core.probe;

import org.jspecify.annotations.NullMarked;
