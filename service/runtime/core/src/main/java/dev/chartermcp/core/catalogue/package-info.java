/** The catalogues that are served, each with its backend and its paths. */
@NullMarked
package dev.chartermcp.core.catalogue;

import org.jspecify.annotations.NullMarked;
