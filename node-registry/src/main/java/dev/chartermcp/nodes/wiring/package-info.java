/** What the edges of a graph mean: which ports they join, and the order in which nodes run. */
@NullMarked
package dev.chartermcp.nodes.wiring;

import org.jspecify.annotations.NullMarked;
