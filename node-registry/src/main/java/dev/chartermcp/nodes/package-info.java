/** The node types of a workflow, and what a config may hold in each platform mode. */
@NullMarked
package dev.chartermcp.nodes;

import org.jspecify.annotations.NullMarked;
