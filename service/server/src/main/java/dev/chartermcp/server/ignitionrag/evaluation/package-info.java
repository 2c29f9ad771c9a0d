/** Tuning how a collection is searched. */
@NullMarked
package dev.chartermcp.server.ignitionrag.evaluation;

import org.jspecify.annotations.NullMarked;
