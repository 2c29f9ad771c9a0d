/** The nodes that steer a run. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.executors.logic;

import org.jspecify.annotations.NullMarked;
