/** All-or-nothing changes to a graph. */
@NullMarked
package dev.chartermcp.nodes.edit;

import org.jspecify.annotations.NullMarked;
