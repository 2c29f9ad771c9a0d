/** Runs a graph, one node after another, and what an executor of a node type has to work with. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.engine;

import org.jspecify.annotations.NullMarked;
