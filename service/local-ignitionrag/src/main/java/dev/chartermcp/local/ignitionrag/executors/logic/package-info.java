/** The nodes that steer a run. */
@NullMarked
package dev.chartermcp.local.ignitionrag.executors.logic;

import org.jspecify.annotations.NullMarked;
