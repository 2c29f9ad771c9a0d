/** The nodes that reshape a value. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.executors.transform;

import org.jspecify.annotations.NullMarked;
