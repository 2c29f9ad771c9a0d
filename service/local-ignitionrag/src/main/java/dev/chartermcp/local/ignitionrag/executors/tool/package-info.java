/** The nodes that reach beyond the workflow. */
@NullMarked
package dev.chartermcp.local.ignitionrag.executors.tool;

import org.jspecify.annotations.NullMarked;
