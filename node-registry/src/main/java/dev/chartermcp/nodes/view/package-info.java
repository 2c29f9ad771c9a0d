/** Short renderings of a graph, for reading. */
@NullMarked
package dev.chartermcp.nodes.view;

import org.jspecify.annotations.NullMarked;
