/** Starting, recording, following and cancelling runs. */
@NullMarked
package dev.chartermcp.local.ignitionrag.executions;

import org.jspecify.annotations.NullMarked;
