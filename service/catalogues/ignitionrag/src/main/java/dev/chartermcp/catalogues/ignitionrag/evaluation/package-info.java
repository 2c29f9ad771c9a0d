/** Measuring and tuning how a collection is searched. */
@NullMarked
package dev.chartermcp.catalogues.ignitionrag.evaluation;

import org.jspecify.annotations.NullMarked;
