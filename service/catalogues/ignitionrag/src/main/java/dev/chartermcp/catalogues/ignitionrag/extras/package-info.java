/** Opt-in tools that the original server does not have. */
@NullMarked
package dev.chartermcp.catalogues.ignitionrag.extras;

import org.jspecify.annotations.NullMarked;
