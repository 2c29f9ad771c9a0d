/** Finds the passages of a collection that answer a query. */
@NullMarked
package dev.chartermcp.local.ignitionrag.retrieval;

import org.jspecify.annotations.NullMarked;
