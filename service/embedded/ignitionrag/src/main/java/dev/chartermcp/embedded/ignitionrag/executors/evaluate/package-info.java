/** The nodes that score passages and answers. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.executors.evaluate;

import org.jspecify.annotations.NullMarked;
