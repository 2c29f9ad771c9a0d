/** The nodes that fill the output of a run. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.executors.output;

import org.jspecify.annotations.NullMarked;
