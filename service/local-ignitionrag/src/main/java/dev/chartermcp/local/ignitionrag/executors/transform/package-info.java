/** The nodes that reshape a value. */
@NullMarked
package dev.chartermcp.local.ignitionrag.executors.transform;

import org.jspecify.annotations.NullMarked;
