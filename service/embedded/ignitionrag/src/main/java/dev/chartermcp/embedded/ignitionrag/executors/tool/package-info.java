/** The nodes that reach beyond the workflow. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.executors.tool;

import org.jspecify.annotations.NullMarked;
