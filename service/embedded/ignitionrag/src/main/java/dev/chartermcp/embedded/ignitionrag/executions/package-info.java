/** Starting, recording, following and cancelling runs. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.executions;

import org.jspecify.annotations.NullMarked;
