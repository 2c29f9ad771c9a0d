/** What several executors share. Each subpackage has one class for each node type of its category. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.executors;

import org.jspecify.annotations.NullMarked;
