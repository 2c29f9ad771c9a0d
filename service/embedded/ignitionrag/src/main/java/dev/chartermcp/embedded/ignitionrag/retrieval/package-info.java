/** Finds the passages of a collection that answer a query. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.retrieval;

import org.jspecify.annotations.NullMarked;
