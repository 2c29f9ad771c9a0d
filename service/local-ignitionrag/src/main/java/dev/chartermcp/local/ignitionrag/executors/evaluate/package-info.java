/** The nodes that score passages and answers. */
@NullMarked
package dev.chartermcp.local.ignitionrag.executors.evaluate;

import org.jspecify.annotations.NullMarked;
