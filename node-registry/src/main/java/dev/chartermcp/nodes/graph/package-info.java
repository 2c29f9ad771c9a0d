/** A workflow's graph as the backend stores it, with the fields that Charter does not model kept. */
@NullMarked
package dev.chartermcp.nodes.graph;

import org.jspecify.annotations.NullMarked;
