/** The trigger nodes, which hand on the input of a run. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.executors.trigger;

import org.jspecify.annotations.NullMarked;
